/* The parts of one line of a Source. These functions cut up the text that they are given, and
 * their results point into it. */
#ifndef DROVER_SCENE_WORDS_H
#define DROVER_SCENE_WORDS_H

#include <stdio.h>

#include "drover/base/error.h"

#define COORDINATE_MAX 1e7 /* of a scene or a script, in field units either way */

enum { WORDS_MAX = 10 };

typedef struct {
    char *name;  /* in lower case */
    char *value; /* without its quotes or a comment; may be empty */
    int offset;  /* of the value, in the line as it was written */
} Assignment;

typedef struct {
    int count; /* may pass WORDS_MAX; the rest are not kept */
    char *word[WORDS_MAX];
    bool joined[WORDS_MAX]; /* a bare comma between digits comes before it, as in 1,200 */
} Words;

char *words_trim(char *text); /* of the spaces round it */

/* NAME = VALUE. Within a quoted value, # is plain text and a doubled quote is one. */
bool words_assignment(char *line, Assignment *assignment, Error *error);

/* Whether that word of the line, from 0, is this one in any letter case. */
bool words_nth_is(const char *line, int index, const char *word);

/* Ends the line after so many words, and gives all that follows as a value with no name. */
Assignment words_cut_rest(char *line, int count);

/* Splits at spaces, commas and quotes, up to any comment. The words are in lower case. */
bool words_split(char *text, Words *words, Error *error);

/* Refuses any number of words but `count`, and commas that might be part of a number. Word
 * `first_x` is where coordinates begin. `form` is the right way to write it, for the message. */
bool words_expect(const Words *words, int count, int first_x, const char *form, Error *error);

/* Whether words that words_expect allows may yet be a decimal comma with a number left out, as in
 * 300,5 200. */
bool words_mix_separators(const Words *words);

/* Whether it has only the characters of a number, though it may not be a good one. */
bool words_is_number(const char *text);

/* Writes a value that reads back as this text, in quotes if it needs them. */
void words_print_text(const char *text, FILE *out);

#endif
