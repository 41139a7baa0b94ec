/* The names in a scene file that are not parameters. */
#ifndef SCENE_KEYWORDS_H
#define SCENE_KEYWORDS_H

typedef enum {
    LINE_SETTING,
    LINE_BASE,
    LINE_MODEL,
    LINE_ENGINE, /* a parameter, but one that decides the ranges of others */
    LINE_KNOB,
    LINE_TEXT,
    LINE_SCRIPT,
    LINE_FORMULA,
    LINE_SHAPE
} LineKind;

typedef struct {
    const char *name;
    LineKind kind;
    unsigned which; /* a FormulaUse, a ShapeKind, or where in a Scene the text goes */
} Keyword;

const Keyword *keyword_find(const char *name); /* of kind LINE_SETTING for any other name */

#endif
