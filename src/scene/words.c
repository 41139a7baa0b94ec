#include "drover/scene/words.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define QUOTES "\"'"
#define BETWEEN_WORDS " ,=" QUOTES

static char *lower(char *text) {
    for (char *at = text; *at; at++)
        if (*at >= 'A' && *at <= 'Z') *at = (char)(*at - 'A' + 'a');
    return text;
}

char *words_trim(char *text) {
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ') length--;
    text[length] = '\0';
    return text;
}

static char *drop_comment(char *text) {
    text[strcspn(text, "#")] = '\0';
    return words_trim(text);
}

/* The quote that ends the value, or NULL if it is not one quoted whole, as `'Tis so` is not. */
static char *closing_quote(char *value) {
    if (!*value || !strchr(QUOTES, *value)) return NULL;
    char *at = strchr(value + 1, *value);
    while (at && at[1] == *value) at = strchr(at + 2, *value);
    if (!at) return NULL;
    const char next = at[1 + strspn(at + 1, " ")];
    return next == '\0' || next == '#' ? at : NULL;
}

static char *unquote(char *value) {
    const char *end = closing_quote(value);
    if (!end) return drop_comment(value);
    const char quote = *value;
    char *out = value;
    for (const char *at = value + 1; at < end; at += *at == quote ? 2 : 1) *out++ = *at;
    *out = '\0';
    return words_trim(value);
}

static Assignment value_from(const char *line, char *text) {
    char *written = words_trim(text);
    const bool quoted = closing_quote(written);
    char *value = unquote(written);
    return (Assignment){NULL, value, (int)(value - line) + quoted};
}

bool words_assignment(char *line, Assignment *assignment, Error *error) {
    char *sign = line + strcspn(line, "=#");
    if (*sign != '=' || sign == line + strspn(line, " "))
        return error_input(error, "expected NAME = VALUE, not '%.40s'", drop_comment(line));
    *sign = '\0';
    *assignment = value_from(line, sign + 1);
    assignment->name = lower(words_trim(line));
    return true;
}

/* The length of the line's first words, with all that comes before and between them. */
static size_t span_of_words(const char *line, int count) {
    size_t length = 0;
    while (count-- > 0) {
        length += strspn(line + length, BETWEEN_WORDS);
        length += strcspn(line + length, BETWEEN_WORDS "#");
    }
    return length;
}

bool words_nth_is(const char *line, int index, const char *word) {
    line += span_of_words(line, index);
    line += strspn(line, BETWEEN_WORDS);
    return span_of_words(line, 1) == strlen(word) && strncasecmp(line, word, strlen(word)) == 0;
}

Assignment words_cut_rest(char *line, int count) {
    char *end = line + span_of_words(line, count);
    if (!*end || *end == '#') {
        *end = '\0';
        return value_from(line, end);
    }
    char *rest = end + (strchr(QUOTES, *end) != NULL); /* the last word's closing quote */
    rest += strspn(rest, " ");
    rest += *rest == ',' || *rest == '=';
    *end = '\0';
    return value_from(line, rest);
}

bool words_split(char *text, Words *words, Error *error) {
    static const char separators[] = " ," QUOTES;
    *words = (Words){0};
    char *at = lower(drop_comment(text));
    bool joined = false;
    for (at += strspn(at, " " QUOTES); *at; words->count++) {
        if (*at == ',') return error_input(error, "a value is missing before a comma");
        if (words->count < WORDS_MAX) {
            words->word[words->count] = at;
            words->joined[words->count] = joined;
        }
        char *end = at + strcspn(at, separators);
        joined = end[0] == ',' && isdigit((unsigned char)end[-1]) && isdigit((unsigned char)end[1]);
        at = end + strspn(end, " " QUOTES);
        if (*at == ',') at += 1 + strspn(at + 1, " " QUOTES);
        *end = '\0';
    }
    return true;
}

static bool is_number(const char *word) {
    return isdigit((unsigned char)word[strspn(word, "+-.")]);
}

/* Two numbers with a space or more between them. */
static bool has_spaced_numbers(const Words *words, int first_x, int kept) {
    for (int i = first_x + 1; i < kept; i++)
        if (!words->joined[i] && is_number(words->word[i]) && is_number(words->word[i - 1]))
            return true;
    return false;
}

/* With the right number of words, 240,180,22 and 100,450 400,450 can be read in one way only. But
 * 240 180,5 and 1,000 look more like a number with a comma in it, and another one forgotten. */
static int doubtful_comma(const Words *words, int count, int first_x) {
    const int kept = min_int(words->count, WORDS_MAX);
    const bool spaced = has_spaced_numbers(words, first_x, kept);
    for (int i = 1; i < kept; i++) {
        if (!words->joined[i]) continue;
        const bool makes_a_point = (i - first_x) % 2 == 1;
        const bool leading_zero =
            words->word[i][0] == '0' && isdigit((unsigned char)words->word[i][1]);
        if (i <= first_x || leading_zero || (spaced && (words->count > count || !makes_a_point)))
            return i;
    }
    return 0;
}

bool words_expect(const Words *words, int count, int first_x, const char *form, Error *error) {
    const int comma = doubtful_comma(words, count, first_x);
    if (comma)
        return error_input(
            error,
            "'%.20s,%.20s' is ambiguous: write decimals with a point, thousands with "
            "no separator, and a space between numbers",
            words->word[comma - 1], words->word[comma]);
    if (words->count == count) return true;
    return error_input(error, "too %s values: expected %s", words->count < count ? "few" : "many",
                       form);
}

bool words_mix_separators(const Words *words) {
    const int kept = min_int(words->count, WORDS_MAX);
    bool has_pair = false, has_single = false;
    for (int i = 0; i < kept && is_number(words->word[i]); i++) {
        has_pair |= words->joined[i];
        has_single |= !words->joined[i] && !(i + 1 < kept && words->joined[i + 1]);
    }
    return has_pair && has_single;
}

bool words_is_number(const char *text) {
    return text[strspn(text, "0123456789+-.,eE")] == '\0';
}

void words_print_text(const char *text, FILE *out) {
    if (!strchr(text, '#') && strcspn(text, QUOTES ",=") > 0) {
        fputs(text, out);
        return;
    }
    fputc('"', out);
    for (; *text; text++) {
        if (*text == '"') fputc('"', out);
        fputc(*text, out);
    }
    fputc('"', out);
}
