/* What the names in a formula stand for. Letter case does not matter. */
#ifndef FORMULA_NAMES_H
#define FORMULA_NAMES_H

#include "operation.h"
#include "token.h"

typedef struct {
    const char *name;
    Operation operation;
    const char *takes; /* a letter each: n for a number, v for a vector, * for either, but alike */
    char gives;
    const char *form;
} Function;

const Function *names_function(const FormulaLanguage *language, const char *name); /* or NULL */

/* Each gives an index, or -1. An input that has yielded to a knob is not found. */
int names_input(const FormulaLanguage *language, const Knobs *knobs, const char *name);
int names_knob(const Knobs *knobs, const char *name);

/* Says that the name is unknown, and what may have been meant. Returns false. */
bool names_refuse(const FormulaLanguage *language, const Knobs *knobs, const Token *name,
                  bool is_called, Error *error);

#endif
