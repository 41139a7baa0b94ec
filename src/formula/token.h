/* The words and signs of a formula. */
#ifndef FORMULA_TOKEN_H
#define FORMULA_TOKEN_H

#include "drover/formula/formula.h"

enum { TOKEN_TEXT_MAX = 40 };

typedef enum { TOKEN_END, TOKEN_NUMBER, TOKEN_NAME, TOKEN_SIGN } TokenKind;

typedef struct {
    TokenKind kind;
    int start, end;                /* offsets into the formula */
    char text[TOKEN_TEXT_MAX + 1]; /* or as much of it as fits */
    double number;
} Token;

/* Copies a formula, with such signs as ² and × spelt in ASCII, and notes the column of the typed
 * text that each byte came from. False if the copy would be too long. */
bool token_respell(const char *typed, char ascii[FORMULA_LENGTH_MAX + 1],
                   int columns[FORMULA_LENGTH_MAX + 1]);

/* What to write for a word of another language, or NULL. */
const char *token_advice(const Token *token);

/* Reads the token that follows this one; a zeroed token comes before the first. On failure its
 * `start` is where the mistake is. */
bool token_next(Token *token, const char *formula, Error *error);

#endif
