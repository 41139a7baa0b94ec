/* The names in a scene file that are not parameters. */
#ifndef SCENE_KEYWORDS_H
#define SCENE_KEYWORDS_H

#include <stdbool.h>

typedef enum {
    LINE_SETTING,
    LINE_BASE,
    LINE_MODEL,
    LINE_ENGINE, /* a parameter, but one that decides the ranges of others */
    LINE_KNOB,
    LINE_TEXT,
    LINE_SEED,
    LINE_SCRIPT,
    LINE_START,
    LINE_FORMULA,
    LINE_SHAPE
} LineKind;

typedef struct {
    const char *name;
    LineKind kind;
    unsigned which; /* a FormulaUse, a ShapeKind, or where in a Scene the text goes */
    bool yields;    /* with a number for its value, it is a parameter or a knob of the same name */
    bool defers;    /* to a knob of its name, which a scene older than it may have */
    bool spare;     /* a formula for engine 6 that does not choose that engine */
} Keyword;

const Keyword *keyword_find(const char *name, const char *value); /* or one of LINE_SETTING */

#endif
