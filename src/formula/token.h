/* The words and signs of a formula. */
#ifndef FORMULA_TOKEN_H
#define FORMULA_TOKEN_H

#include "drover/base/error.h"

enum { TOKEN_TEXT_MAX = 40 };

typedef enum { TOKEN_END, TOKEN_NUMBER, TOKEN_NAME, TOKEN_SIGN } TokenKind;

typedef struct {
    TokenKind kind;
    int start, end;                /* offsets into the formula */
    char text[TOKEN_TEXT_MAX + 1]; /* or as much of it as fits */
    double number;
} Token;

/* Reads the token that follows this one; a zeroed token comes before the first. On failure its
 * `start` is where the mistake is. */
bool token_next(Token *token, const char *formula, Error *error);

#endif
