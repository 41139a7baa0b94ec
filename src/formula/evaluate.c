/* Working out a compiled formula. Each node's operands come before it, so one pass does it.
 *
 * A number carries its slope with it, by the chain rule (forward differentiation). A NaN is passed
 * on by every operation, comparisons too, except from the branch that `if` does not take. */
#include <math.h>
#include <string.h>

#include "drover/formula/formula.h"
#include "elementary.h"
#include "operation.h"

typedef FormulaValue Value;

static const Value UNDEFINED = {NAN, NAN};

/* What does not change adds no slope, even where the derivative is infinite. */
static double chain(double slope, double derivative) {
    return slope == 0 ? 0 : slope * derivative;
}

static Value power(Value base, Value exponent) {
    if (isnan(base.x) || isnan(exponent.x)) return UNDEFINED;
    Value result = {elementary_pow(base.x, exponent.x), 0};
    if (base.y != 0) result.y = base.y * chain(exponent.x, elementary_pow(base.x, exponent.x - 1));
    if (exponent.y != 0) result.y += exponent.y * chain(result.x, elementary_log(base.x));
    return result;
}

static Value choose(Value a, Value b, bool first) {
    return isnan(a.x) || isnan(b.x) ? UNDEFINED : first ? a : b;
}

static Value truth(Value a, Value b, bool holds) {
    return isnan(a.x) || isnan(b.x) ? UNDEFINED : (Value){holds, 0};
}

static Value function_of(Operation operation, Value a) {
    double x = 0;
    switch (operation) {
    case OP_ABS: return (Value){fabs(a.x), chain((a.x > 0) - (a.x < 0), a.y)};
    case OP_SQRT: x = sqrt(a.x); return (Value){x, chain(a.y, 0.5 / x)};
    case OP_EXP: x = elementary_exp(a.x); return (Value){x, chain(a.y, x)};
    case OP_LOG: return (Value){elementary_log(a.x), chain(a.y, 1 / a.x)};
    case OP_TANH: x = elementary_tanh(a.x); return (Value){x, chain(a.y, 1 - x * x)};
    default: break;
    }
    const CosineSine of = elementary_cosine_sine(a.x);
    if (operation == OP_SIN) return (Value){of.sine, chain(a.y, of.cosine)};
    return (Value){of.cosine, chain(a.y, -of.sine)};
}

static double length(Value v) {
    return sqrt(v.x * v.x + v.y * v.y);
}

/* `v` over the length of `whole`, or zero if that is. No square overflows on the way. */
static Value share_of_unit(Value v, Value whole) {
    if (!isfinite(whole.x) || !isfinite(whole.y)) return UNDEFINED;
    const double larger = fmax(fabs(whole.x), fabs(whole.y));
    if (larger == 0) return (Value){0, 0};
    const double rest = length((Value){whole.x / larger, whole.y / larger});
    return (Value){v.x / larger / rest, v.y / larger / rest};
}

static Value rotate(Value v, double degrees) {
    const CosineSine of = elementary_cosine_sine(degrees * (ELEMENTARY_PI / 180));
    return (Value){v.x * of.cosine - v.y * of.sine, v.x * of.sine + v.y * of.cosine};
}

/* As a call, it would make the step of a formula flock half as long again. */
__attribute__((always_inline)) static inline Value apply(Operation operation, Value a, Value b,
                                                         Value c) {
    switch (operation) {
    case OP_ADD: return (Value){a.x + b.x, a.y + b.y};
    case OP_SUBTRACT: return (Value){a.x - b.x, a.y - b.y};
    case OP_NEGATE: return (Value){-a.x, -a.y};
    case OP_IF: return isnan(a.x) ? UNDEFINED : a.x != 0 ? b : c;
    case OP_MULTIPLY: return (Value){a.x * b.x, chain(a.y, b.x) + chain(b.y, a.x)};
    case OP_DIVIDE: return (Value){a.x / b.x, chain(a.y - chain(b.y, a.x / b.x), 1 / b.x)};
    case OP_POWER: return power(a, b);
    case OP_LESS: return truth(a, b, a.x < b.x);
    case OP_LESS_OR_EQUAL: return truth(a, b, a.x <= b.x);
    case OP_GREATER: return truth(a, b, a.x > b.x);
    case OP_GREATER_OR_EQUAL: return truth(a, b, a.x >= b.x);
    case OP_EQUAL: return truth(a, b, a.x == b.x);
    case OP_NOT_EQUAL: return truth(a, b, a.x != b.x);
    case OP_MIN: return choose(a, b, a.x <= b.x);
    case OP_MAX: return choose(a, b, a.x >= b.x);
    case OP_SCALE: return (Value){a.x * b.x, a.y * b.x};
    case OP_SHRINK: return (Value){a.x / b.x, a.y / b.x};
    case OP_UNIT: return share_of_unit(a, a);
    case OP_ROTATE: return rotate(a, b.x);
    case OP_LENGTH: return (Value){length(a), 0};
    case OP_DOT: return (Value){a.x * b.x + a.y * b.y, 0};
    case OP_VEC: return (Value){a.x, b.x};
    default: return function_of(operation, a);
    }
}

/* Fills in the value of every node, and returns the last. */
static Value evaluate_nodes(const Formula *formula, const Value *inputs, Value *values) {
    Value value = values[0] = (Value){0, 0};
    for (int i = 0; i < formula->node_count; i++) {
        const Operation operation = formula->nodes[i].operation;
        const uint8_t *of = formula->nodes[i].operands;
        switch (operation) {
        case OP_NUMBER: value = (Value){formula->numbers[of[0]], 0}; break;
        case OP_KNOB: value = (Value){formula->knobs[of[0]], 0}; break;
        case OP_INPUT: value = inputs[of[0]]; break;
        default: value = apply(operation, values[of[0]], values[of[1]], values[of[2]]);
        }
        values[i] = value;
    }
    return value;
}

static bool is_finite(Value value) {
    return isfinite(value.x) && isfinite(value.y);
}

Value formula_evaluate(const Formula *formula, const Value *inputs, bool *not_finite) {
    Value values[FORMULA_LENGTH_MAX];
    const Value result = evaluate_nodes(formula, inputs, values);
    if (is_finite(result)) return (Value){result.x + 0.0, result.y + 0.0}; /* and never -0 */
    if (not_finite) *not_finite = true;
    return (Value){0, 0};
}

void formula_set_knobs(Formula *formula, const Knobs *knobs) {
    memcpy(formula->knobs, knobs->values, sizeof formula->knobs);
}

/* Terms. With the numbers in a formula held at their values, every operation that gives a vector is
 * linear in the vectors that it takes. So one source can be followed through by itself. */

typedef struct {
    bool present; /* the source leads to this node, whatever the inputs are */
    Value value;
} Part;

/* `source` is an input's index, or -1 for vec(x, y). */
static Part part_of_node(FormulaNode node, int source, Value whole, const Value *values,
                         const Part *parts) {
    const Operation operation = node.operation;
    const uint8_t *of = node.operands;
    const Part none = {false, {0, 0}};
    switch (operation) {
    case OP_INPUT: return of[0] == source ? (Part){true, whole} : none;
    case OP_VEC: return source < 0 ? (Part){true, whole} : none;
    case OP_ADD:
    case OP_SUBTRACT:
        return (Part){parts[of[0]].present || parts[of[1]].present,
                      apply(operation, parts[of[0]].value, parts[of[1]].value, none.value)};
    case OP_IF:
        return (Part){parts[of[1]].present || parts[of[2]].present,
                      apply(operation, values[of[0]], parts[of[1]].value, parts[of[2]].value)};
    case OP_NEGATE:
    case OP_SCALE:
    case OP_SHRINK:
    case OP_ROTATE:
        return (Part){parts[of[0]].present,
                      apply(operation, parts[of[0]].value, values[of[1]], none.value)};
    case OP_UNIT:
        return (Part){parts[of[0]].present, share_of_unit(parts[of[0]].value, values[of[0]])};
    default: return none;
    }
}

int formula_terms(const Formula *formula, const FormulaLanguage *language, const Value *inputs,
                  FormulaTerm terms[FORMULA_INPUTS_MAX + 1]) {
    Value values[FORMULA_LENGTH_MAX] = {{0}};
    const bool finite = is_finite(evaluate_nodes(formula, inputs, values));
    int count = 0;
    for (int input = 0; input <= language->input_count; input++) {
        const int source = input < language->input_count ? input : -1;
        if (source >= 0 && language->inputs[source].type != FORMULA_VECTOR) continue;
        Part parts[FORMULA_LENGTH_MAX] = {{0}}, last = {0};
        for (int i = 0; i < formula->node_count; i++)
            last = parts[i] = part_of_node(formula->nodes[i], source, values[i], values, parts);
        if (!last.present) continue;
        terms[count++] = (FormulaTerm){source < 0 ? "vec" : language->inputs[source].name,
                                       finite && is_finite(last.value) ? last.value : (Value){0}};
    }
    return count;
}
