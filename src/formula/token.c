#include "token.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drover/base/text.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

static const char *const SIGNS[] = {"<=", ">=", "==", "!=", "<", ">", "+",
                                    "-",  "*",  "/",  "^",  "(", ")", ","};

/* What other languages and printed mathematics have, and how it is written here. */
static const struct {
    const char *foreign, *advice;
} FOREIGN[] = {
    {"**", "write ^ for a power"},
    {"=<", "write <="},
    {"=>", "write >="},
    {"<>", "write !="},
    {"&", "multiply two comparisons for 'and'"},
    {"||", "add two comparisons for 'or'"},
    {"|", "write abs(x) or length(v)"},
    {"?", "write if(condition, a, b)"},
    {";", "put commas between a function's values"},
    {"[", "write round brackets"},
    {"]", "write round brackets"},
    {"{", "write round brackets"},
    {"}", "write round brackets"},
    {"×", "write *"},
    {"·", "write *"},
    {"÷", "write /"},
    {"−", "write -"},
    {"²", "write ^2"},
    {"³", "write ^3"},
    {"√", "write sqrt(x)"},
    {"≤", "write <="},
    {"≥", "write >="},
    {"≠", "write !="},
    {"π", "write pi"},
};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* 0 if there is no number here. strtod alone would take "0x1f", "inf" and "nan" too. */
static size_t number_length(const char *text) {
    size_t length = strspn(text, DIGITS);
    if (text[length] == '.') length += 1 + strspn(text + length + 1, DIGITS);
    if (length == 0 || (length == 1 && *text == '.')) return 0;
    if (text[length] != 'e' && text[length] != 'E') return length;
    const size_t exponent = length + 1 + (text[length + 1] == '+' || text[length + 1] == '-');
    const size_t digits = strspn(text + exponent, DIGITS);
    return digits > 0 ? exponent + digits : length;
}

static bool take(Token *token, TokenKind kind, const char *text, size_t length) {
    token->kind = kind;
    token->end = token->start + (int)length;
    snprintf(token->text, sizeof token->text, "%.*s", (int)length, text);
    return true;
}

static bool take_number(Token *token, const char *text, size_t length, Error *error) {
    take(token, TOKEN_NUMBER, text, length);
    token->number = strtod(text, NULL);
    return isfinite(token->number) || error_input(error, "%s is too large", token->text);
}

static bool refuse_character(const char *text, Error *error) {
    if (*text == '=')
        return error_input(error, "'=' is not part of a formula; write == to compare");
    const char *after = text;
    utf8_next(&after);
    return error_input(error, "'%.*s' is not part of a formula", (int)(after - text), text);
}

bool token_next(Token *token, const char *formula, Error *error) {
    token->start = token->end + (int)strspn(formula + token->end, " ");
    const char *text = formula + token->start;
    if (!*text) return take(token, TOKEN_END, text, 0);
    if (number_length(text) > 0) return take_number(token, text, number_length(text), error);
    if (strchr(LETTERS, *text)) return take(token, TOKEN_NAME, text, strspn(text, LETTERS DIGITS));
    for (int i = 0; i < LENGTH(FOREIGN); i++)
        if (starts_with(text, FOREIGN[i].foreign))
            return error_input(error, "'%s' is not part of a formula; %s", FOREIGN[i].foreign,
                               FOREIGN[i].advice);
    for (int i = 0; i < LENGTH(SIGNS); i++)
        if (starts_with(text, SIGNS[i])) return take(token, TOKEN_SIGN, text, strlen(SIGNS[i]));
    return refuse_character(text, error);
}
