/* The score file is a version line and then one result a line:
 *
 *   drover-scores 1
 *   time pasture 61.25
 *
 * A writer takes a lock, reads the file afresh, and replaces it with a copy that differs in one
 * line. So readers need no lock, and two copies of the program lose nothing. A file that cannot be
 * understood is never replaced.
 *
 * Every release refuses a file of more than RESULTS_MAX results, and daily fields would fill it in
 * time. So once there are DAYS_KEPT of those, a new day takes the line of the earliest. */
#include "drover/game/scores.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "drover/base/clock.h"
#include "drover/base/param.h"
#include "drover/game/saving.h"
#include "drover/scene/source.h"
#include "drover/scene/words.h"
#include "files.h"

#define MAGIC "drover-scores"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
#define LOCK_PATIENCE_SECONDS 5.0

enum { FORMAT_VERSION = 1, RESULTS_MAX = 4096, NAME_SIZE = 64 };
enum { DOS_END_OF_FILE = 0x1a, DAYS_KEPT = 1000 };

static const char *const kinds[] = {"time", "energy"};
static const Param kind_row = {"a result", PARAM_CHOICE, .max = SCORE_ENERGY, .choices = kinds};
static const Param value_row = {"a score", PARAM_REAL, STORED_DOUBLE, .max = 1e12};

typedef struct {
    ScoreKind kind;
    char name[NAME_SIZE];
    double value;
    int line;
} Score;

typedef struct {
    Path path, lock_path;
    RawFile raw; /* these two are empty if there is no file */
    Source source;
    bool has_version;
    int count;
    Score results[RESULTS_MAX];
} Book;

static Book *book_create(Error *error) {
    Book *book = error_allocate(error, sizeof *book, "the scores");
    if (book && state_path(&book->path, SCORES_FILE, error) &&
        state_path(&book->lock_path, SCORES_FILE ".lock", error))
        return book;
    free(book);
    return NULL;
}

static void book_close(Book *book) {
    free(book->raw.bytes);
    book->raw = (RawFile){0};
    source_free(&book->source);
}

static void book_destroy(Book *book) {
    if (book) book_close(book);
    free(book);
}

static bool check_score(const char *name, double value, Error *error) {
    if (!*name || name[strspn(name, NAME_CHARACTERS)] || strlen(name) >= NAME_SIZE)
        return error_running(error, "'%.40s' cannot be the name of a score", name);
    return (value >= value_row.min && value <= value_row.max) ||
           error_running(error, "%g cannot be a score", value);
}

static bool check_room(const Book *book, Error *error) {
    return book->count < RESULTS_MAX ||
           error_running(error, "too many scores: the limit is %d", RESULTS_MAX);
}

static bool read_version(Book *book, const Words *words, Error *error) {
    double version = 0;
    const bool ours = words->count >= 2 && strcmp(words->word[0], MAGIC) == 0 &&
                      number_parse(words->word[1], &version, error);
    if (ours && version > FORMAT_VERSION)
        return error_running(error, "a newer drover wrote this, in version %g", version);
    if (!ours || version != FORMAT_VERSION || words->count != 2)
        return error_running(error, "damaged: expected '" MAGIC " %d'", FORMAT_VERSION);
    book->has_version = true;
    return true;
}

static bool read_score(Book *book, const Words *words, int line, Error *error) {
    double kind = 0, value = 0;
    if (!words_expect(words, 3, 3, "KIND NAME SCORE", error) ||
        !param_parse(&kind_row, words->word[0], &kind, error) ||
        !param_parse(&value_row, words->word[2], &value, error) ||
        !check_score(words->word[1], value, error) || !check_room(book, error))
        return false;
    Score *result = &book->results[book->count++];
    *result = (Score){.kind = (ScoreKind)kind, .value = value, .line = line};
    snprintf(result->name, sizeof result->name, "%s", words->word[1]);
    return true;
}

static bool read_line(void *context, char *line, int number, Error *error) {
    Book *book = context;
    Words words;
    const bool split = words_split(line, &words, error);
    if (split && !book->has_version) return read_version(book, &words, error);
    return (split && read_score(book, &words, number, error)) || error_locate(error, "damaged");
}

static bool book_read(Book *book, Error *error) {
    book_close(book);
    book->has_version = false;
    book->count = 0;
    if (access(book->path.text, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR)) return true;
    const bool ok =
        source_read_raw(&book->raw, book->path.text, error) &&
        source_from_bytes(&book->source, book->path.text, book->raw.bytes, book->raw.size, error) &&
        source_each_line(&book->source, read_line, book, error);
    return ok || error_running(error, "%s; the score file is kept as it is", error->text);
}

static bool is_for(const Score *result, ScoreKind kind, const char *name) {
    return result->kind == kind && strcasecmp(result->name, name) == 0;
}

bool scores_beats(ScoreKind kind, double value, Best best) {
    return !best.exists || (kind == SCORE_TIME ? value < best.value : value > best.value);
}

/* NULL if there is none. A file joined by hand may name a game twice. */
static const Score *book_best(const Book *book, ScoreKind kind, const char *name) {
    const Score *best = NULL;
    for (const Score *result = book->results; result < book->results + book->count; result++)
        if (is_for(result, kind, name) &&
            (!best || scores_beats(kind, result->value, (Best){true, best->value})))
            best = result;
    return best;
}

static bool is_daily(const char *name) {
    return strncasecmp(name, DAILY_SCORE_PREFIX, strlen(DAILY_SCORE_PREFIX)) == 0;
}

/* The day that must make way for a new result, or NULL. */
static const Score *book_outdated(const Book *book, const char *name) {
    const Score *earliest = NULL;
    int days = 0;
    for (const Score *result = book->results; result < book->results + book->count; result++) {
        if (!is_daily(result->name)) continue;
        days++;
        if (!earliest || strcasecmp(result->name, earliest->name) < 0) earliest = result;
    }
    return is_daily(name) && days >= DAYS_KEPT ? earliest : NULL;
}

/* Sets `best` from as much as could be read. */
static bool book_look_up(Book *book, ScoreKind kind, const char *name, Best *best, Error *error) {
    const bool ok = book_read(book, error);
    const Score *found = book_best(book, kind, name);
    *best = (Best){found != NULL, found ? found->value : 0};
    return ok;
}

static bool cannot_save(const Book *book, Error *error) {
    return error_running(error, "cannot save the score: %s: %.300s", strerror(errno),
                         book->path.text);
}

/* The text to edit: the bytes as they were saved, so that comments in any encoding are kept, unless
 * they are UTF-16 or UTF-32. */
static const char *book_text(const Book *book) {
    if (!book->raw.bytes) return "";
    return book->source.is_wide ? book->source.text : book->raw.bytes;
}

static void print_score(ScoreKind kind, const char *name, double value, FILE *out) {
    fprintf(out, "%s %s %s", kinds[kind], name, param_format(&value_row, value).text);
}

static void print_changed(const Book *book, const Score *old, Score fresh, FILE *out) {
    const char *text = book_text(book), *start = text;
    for (int line = 1; line < old->line && *start; line++) {
        start += strcspn(start, "\r\n");
        start += *start == '\r';
        start += *start == '\n';
    }
    const char *rest = start + strcspn(start, "#\r\n");
    while (rest > start && (rest[-1] == ' ' || rest[-1] == '\t')) rest--;
    fwrite(text, 1, (size_t)(start - text), out);
    print_score(fresh.kind, fresh.name, fresh.value, out);
    fputs(rest, out);
}

static void print_added(const Book *book, ScoreKind kind, const char *name, double value,
                        FILE *out) {
    const char *text = book_text(book), *line_end = strstr(text, "\r\n") ? "\r\n" : "\n";
    size_t length = strlen(text);
    length -= length > 0 && text[length - 1] == DOS_END_OF_FILE;
    fwrite(text, 1, length, out);
    if (length > 0 && text[length - 1] != '\n') fputs(line_end, out);
    if (!book->has_version) fprintf(out, MAGIC " %d%s", FORMAT_VERSION, line_end);
    print_score(kind, name, value, out);
    fputs(line_end, out);
}

static bool book_write(const Book *book, ScoreKind kind, const char *name, double value,
                       Error *error) {
    const Score *old = book_best(book, kind, name);
    Score fresh = {.kind = kind, .value = value};
    snprintf(fresh.name, sizeof fresh.name, "%s", old ? old->name : name);
    if (!old) old = book_outdated(book, name);
    if (!check_score(name, value, error) || (!old && !check_room(book, error))) return false;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out) return cannot_save(book, error);
    if (old)
        print_changed(book, old, fresh, out);
    else
        print_added(book, kind, name, value, out);
    const bool whole = !ferror(out);
    const bool saved =
        (fclose(out) == 0 && whole && replace_file(book->path.text, text, size, true)) ||
        cannot_save(book, error);
    free(text);
    return saved;
}

/* It does not wait for ever: the holder may have been stopped, and a player is waiting. Some
 * network file systems have no locks, and there a rare race is better than never saving. */
static bool wait_for_lock(int file) {
    const double deadline = clock_seconds() + LOCK_PATIENCE_SECONDS;
    while (lockf(file, F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
        if (clock_seconds() > deadline) return false;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return true;
}

static bool book_offer(Book *book, ScoreKind kind, const char *name, double value, Best *before,
                       Error *error) {
    /* This first look needs no lock, so a read-only home still gives the best so far. */
    if (!book_look_up(book, kind, name, before, error)) return false;
    if (!scores_beats(kind, value, *before)) return true;

    const int lock =
        make_folders(book->path.text) ? open(book->lock_path.text, O_RDWR | O_CREAT, 0600) : -1;
    if (lock < 0) return cannot_save(book, error);
    const bool ok =
        (wait_for_lock(lock) || cannot_save(book, error)) &&
        book_look_up(book, kind, name, before, error) &&
        (!scores_beats(kind, value, *before) || book_write(book, kind, name, value, error));
    close(lock);
    return ok;
}

bool scores_best(ScoreKind kind, const char *name, Best *best, Error *error) {
    *best = (Best){0};
    Book *book = book_create(error);
    const bool ok = book && book_look_up(book, kind, name, best, error);
    book_destroy(book);
    return ok;
}

bool scores_offer(ScoreKind kind, const char *name, double value, Best *before, Error *error) {
    *before = (Best){0};
    Book *book = book_create(error);
    const bool ok = book && book_offer(book, kind, name, value, before, error);
    book_destroy(book);
    return ok;
}
