/* The score file is a version line and then one result a line:
 *
 *   drover-scores 1
 *   time pasture 61.25
 *
 * A writer takes a lock, reads the file afresh, writes a new one beside it and renames that over
 * it. So readers need no lock, a crash leaves the old file whole, and two copies of the program
 * lose nothing. A file that cannot be understood is never replaced. */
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
#include "drover/scene/source.h"
#include "drover/scene/words.h"

#define MAGIC "drover-scores"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."
#define LOCK_PATIENCE_SECONDS 5.0

enum { FORMAT_VERSION = 1, RESULTS_MAX = 4096, NAME_SIZE = 64, PATH_SIZE = 4096 };

static const char *const kinds[] = {"time", "energy"};
static const Param kind_row = {"a result", PARAM_CHOICE, .max = SCORE_ENERGY, .choices = kinds};
static const Param value_row = {"a score", PARAM_REAL, STORED_DOUBLE, .max = 1e12};

typedef struct {
    ScoreKind kind;
    char name[NAME_SIZE];
    double value;
} Score;

typedef struct {
    char path[PATH_SIZE], new_path[PATH_SIZE], lock_path[PATH_SIZE];
    bool has_version;
    int count;
    Score results[RESULTS_MAX];
} Book;

static bool state_path(char path[PATH_SIZE], const char *file, Error *error) {
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    int length = 0;
    if (state && state[0] == '/') /* the specification has a relative one ignored */
        length = snprintf(path, PATH_SIZE, "%s/drover/%s", state, file);
    else if (home && home[0])
        length = snprintf(path, PATH_SIZE, "%s/.local/state/drover/%s", home, file);
    else
        return error_running(error, "scores have no folder: set HOME or XDG_STATE_HOME");
    return length < PATH_SIZE || error_running(error, "the path of the score file is too long");
}

static Book *book_create(Error *error) {
    Book *book = error_allocate(error, sizeof *book, "the scores");
    if (book && state_path(book->path, "scores", error) &&
        state_path(book->new_path, "scores.new", error) &&
        state_path(book->lock_path, "scores.lock", error))
        return book;
    free(book);
    return NULL;
}

static bool add_score(Book *book, ScoreKind kind, const char *name, double value, Error *error) {
    if (!*name || name[strspn(name, NAME_CHARACTERS)] || strlen(name) >= NAME_SIZE)
        return error_running(error, "'%.40s' cannot be the name of a score", name);
    if (!(value >= value_row.min && value <= value_row.max))
        return error_running(error, "%g cannot be a score", value);
    if (book->count == RESULTS_MAX)
        return error_running(error, "too many scores: the limit is %d", RESULTS_MAX);
    Score *result = &book->results[book->count++];
    *result = (Score){.kind = kind, .value = value};
    snprintf(result->name, sizeof result->name, "%s", name);
    return true;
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

static bool read_score(Book *book, const Words *words, Error *error) {
    double kind = 0, value = 0;
    return words_expect(words, 3, 3, "KIND NAME SCORE", error) &&
           param_parse(&kind_row, words->word[0], &kind, error) &&
           param_parse(&value_row, words->word[2], &value, error) &&
           add_score(book, (ScoreKind)kind, words->word[1], value, error);
}

static bool read_line(void *context, char *line, int number, Error *error) {
    (void)number;
    Book *book = context;
    Words words;
    const bool split = words_split(line, &words, error);
    if (split && !book->has_version) return read_version(book, &words, error);
    return (split && read_score(book, &words, error)) || error_locate(error, "damaged");
}

static bool book_read(Book *book, Error *error) {
    book->has_version = false;
    book->count = 0;
    if (access(book->path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR)) return true;
    Source source;
    const bool ok = source_read(&source, book->path, error) &&
                    source_each_line(&source, read_line, book, error);
    source_free(&source);
    return ok || error_running(error, "%s; the score file is kept as it is", error->text);
}

static bool is_for(const Score *result, ScoreKind kind, const char *name) {
    return result->kind == kind && strcasecmp(result->name, name) == 0;
}

bool scores_beats(ScoreKind kind, double value, Best best) {
    return !best.exists || (kind == SCORE_TIME ? value < best.value : value > best.value);
}

/* Sets `best` from as much as could be read. A file joined by hand may name a game twice. */
static bool book_look_up(Book *book, ScoreKind kind, const char *name, Best *best, Error *error) {
    const bool ok = book_read(book, error);
    *best = (Best){0};
    for (const Score *result = book->results; result < book->results + book->count; result++)
        if (is_for(result, kind, name) && scores_beats(kind, result->value, *best))
            *best = (Best){true, result->value};
    return ok;
}

static bool cannot_save(const Book *book, Error *error) {
    return error_running(error, "cannot save the score: %s: %.300s", strerror(errno), book->path);
}

static void print_book(const Book *book, FILE *out) {
    fprintf(out, MAGIC " %d\n", FORMAT_VERSION);
    for (const Score *result = book->results; result < book->results + book->count; result++)
        fprintf(out, "%s %s %s\n", kinds[result->kind], result->name,
                param_format(&value_row, result->value).text);
}

static bool book_write(const Book *book, Error *error) {
    FILE *out = fopen(book->new_path, "w");
    if (!out) return cannot_save(book, error);
    print_book(book, out);
    const bool written = fflush(out) == 0 && !ferror(out) && fsync(fileno(out)) == 0;
    if (fclose(out) == 0 && written && rename(book->new_path, book->path) == 0) return true;
    cannot_save(book, error);
    unlink(book->new_path);
    return false;
}

static bool make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        const bool exists = access(path, F_OK) == 0 || mkdir(path, 0700) == 0 || errno == EEXIST;
        *slash = '/';
        if (!exists) return false;
    }
    return true;
}

/* It does not wait for ever: the holder may have been stopped, and a player is waiting. */
static bool wait_for_lock(int file) {
    const double deadline = clock_seconds() + LOCK_PATIENCE_SECONDS;
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    while (fcntl(file, F_SETLK, &whole) != 0) {
        if ((errno != EACCES && errno != EAGAIN) || clock_seconds() > deadline) return false;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    return true;
}

static bool book_replace(Book *book, ScoreKind kind, const char *name, double value, Error *error) {
    int kept = 0;
    for (int i = 0; i < book->count; i++)
        if (!is_for(&book->results[i], kind, name)) book->results[kept++] = book->results[i];
    book->count = kept;
    return add_score(book, kind, name, value, error) && book_write(book, error);
}

static bool book_offer(Book *book, ScoreKind kind, const char *name, double value, Best *before,
                       Error *error) {
    /* This first look needs no lock, so a read-only home still gives the best so far. */
    if (!book_look_up(book, kind, name, before, error)) return false;
    if (!scores_beats(kind, value, *before)) return true;

    const int lock = make_folders(book->path) ? open(book->lock_path, O_RDWR | O_CREAT, 0600) : -1;
    if (lock < 0) return cannot_save(book, error);
    const bool ok =
        (wait_for_lock(lock) || cannot_save(book, error)) &&
        book_look_up(book, kind, name, before, error) &&
        (!scores_beats(kind, value, *before) || book_replace(book, kind, name, value, error));
    close(lock);
    return ok;
}

bool scores_best(ScoreKind kind, const char *name, Best *best, Error *error) {
    *best = (Best){0};
    Book *book = book_create(error);
    const bool ok = book && book_look_up(book, kind, name, best, error);
    free(book);
    return ok;
}

bool scores_offer(ScoreKind kind, const char *name, double value, Best *before, Error *error) {
    *before = (Best){0};
    Book *book = book_create(error);
    const bool ok = book && book_offer(book, kind, name, value, before, error);
    free(book);
    return ok;
}
