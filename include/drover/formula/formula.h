/* Users' formulas: an engine's rate or potential, and a flock's steering rule. They are worked out
 * in doubles, with only the arithmetic that IEEE 754 fixes, so they give the same bits anywhere. */
#ifndef DROVER_FORMULA_FORMULA_H
#define DROVER_FORMULA_FORMULA_H

#include "drover/base/error.h"
#include "drover/formula/knobs.h"

enum {
    FORMULA_LENGTH_MAX = 255, /* characters */
    FORMULA_DEPTH_MAX = 32,   /* of brackets, calls, signs and powers within each other */
    FORMULA_INPUTS_MAX = 15
};

typedef enum { FORMULA_NUMBER, FORMULA_VECTOR } FormulaType;

typedef struct {
    const char *name; /* matched in any letter case */
    FormulaType type;
    const char *help; /* at most 60 characters */
} FormulaInput;

/* What a formula may use, and must give. If no input is a vector, there are none anywhere. */
typedef struct {
    const FormulaInput *inputs;
    int input_count;
    FormulaType result;
} FormulaLanguage;

/* A vector is (x, y). A number is x, and y is its slope: how fast it changes with the input that
 * was given a slope of 1. So for a potential, pass T as {T, 1} and the other inputs as {value, 0};
 * the result is then {U, dU/dT}, exactly. With no slope given, y is always 0. Slopes are not
 * carried through vectors. */
typedef struct {
    double x, y;
} FormulaValue;

typedef struct {
    uint8_t operation;
    uint8_t operands[3]; /* earlier nodes; or the first is the index of a number, input or knob */
} FormulaNode;

/* A plain value: it owns nothing and may be copied. Zero is no formula, which gives 0. */
typedef struct {
    char text[FORMULA_LENGTH_MAX + 1]; /* as it was written, in printable ASCII */
    uint32_t inputs_used;              /* a bit for each; the others need not be given */
    uint32_t knobs_used;
    double knobs[KNOBS_MAX];
    int node_count;
    FormulaNode nodes[FORMULA_LENGTH_MAX]; /* the last is the result */
    double numbers[(FORMULA_LENGTH_MAX + 1) / 2];
} Formula;

/* `knobs` may be NULL. On failure `formula` is as it was, and `*column` says where the mistake is,
 * from 1; it is one past the end if something is missing there. */
bool formula_compile(Formula *formula, const char *text, const FormulaLanguage *language,
                     const Knobs *knobs, int *column, Error *error);

/* Takes the present values of the knobs that it was compiled with. */
void formula_set_knobs(Formula *formula, const Knobs *knobs);

/* `inputs` are in the language's order. A result that is not finite is zero, and sets
 * `*not_finite`, which is otherwise left alone and may be NULL. What lies between may be infinite:
 * exp(-1/0) is 0.
 */
FormulaValue formula_evaluate(const Formula *formula, const FormulaValue *inputs, bool *not_finite);

typedef struct {
    const char *name; /* an input's, or "vec" for all that is made with vec(x, y) */
    FormulaValue value;
} FormulaTerm;

/* Splits a vector result into what each vector in the formula adds to it, once it is scaled, turned
 * and chosen. The terms sum to the result, and are the same ones whatever the inputs. Returns how
 * many. */
int formula_terms(const Formula *formula, const FormulaLanguage *language,
                  const FormulaValue *inputs, FormulaTerm terms[FORMULA_INPUTS_MAX + 1]);

/* The names of the functions that a language has; NULL past the last. */
const char *formula_function(const FormulaLanguage *language, int index);

/* Whether it is an input of the language, a function of any, or pi. */
bool formula_knows(const FormulaLanguage *language, const char *name);

#endif
