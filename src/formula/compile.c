/* Text into nodes, by recursive descent, with the types checked on the way.
 *
 *   comparison = sum [("<" | "<=" | ">" | ">=" | "==" | "!=") sum]
 *   sum        = product {("+" | "-") product}
 *   product    = signed {("*" | "/") signed}
 *   signed     = ("+" | "-") signed | atom ["^" signed]
 *   atom       = number | name | function "(" comparison {"," comparison} ")" | "(" comparison ")"
 *
 * Every node takes at least one character, so a formula that is short enough always fits. */
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "drover/base/text.h"
#include "drover/formula/formula.h"
#include "elementary.h"
#include "operation.h"
#include "token.h"

typedef struct {
    const char *name;
    Operation operation;
    const char *takes; /* a letter each: n for a number, v for a vector, * for either, but alike */
    char gives;
    const char *form;
} Function;

static const Function FUNCTIONS[] = {
    {"if", OP_IF, "n**", '*', "if(condition, a, b)"},
    {"min", OP_MIN, "nn", 'n', "min(a, b)"},
    {"max", OP_MAX, "nn", 'n', "max(a, b)"},
    {"abs", OP_ABS, "n", 'n', "abs(x)"},
    {"sqrt", OP_SQRT, "n", 'n', "sqrt(x)"},
    {"exp", OP_EXP, "n", 'n', "exp(x)"},
    {"log", OP_LOG, "n", 'n', "log(x)"},
    {"sin", OP_SIN, "n", 'n', "sin(radians)"},
    {"cos", OP_COS, "n", 'n', "cos(radians)"},
    {"tanh", OP_TANH, "n", 'n', "tanh(x)"},
    {"unit", OP_UNIT, "v", 'v', "unit(v)"},
    {"length", OP_LENGTH, "v", 'n', "length(v)"},
    {"dot", OP_DOT, "vv", 'n', "dot(a, b)"},
    {"rotate", OP_ROTATE, "vn", 'v', "rotate(v, degrees)"},
    {"vec", OP_VEC, "nn", 'v', "vec(x, y)"},
};

/* How tightly an operator binds, from the loosest. */
typedef enum { LEVEL_COMPARISON, LEVEL_SUM, LEVEL_PRODUCT, LEVEL_SIGNED } Precedence;

typedef struct {
    const char *sign;
    Precedence level;
    Operation operation; /* on numbers */
} Operator;

static const Operator OPERATORS[] = {
    {"<", LEVEL_COMPARISON, OP_LESS},
    {"<=", LEVEL_COMPARISON, OP_LESS_OR_EQUAL},
    {">", LEVEL_COMPARISON, OP_GREATER},
    {">=", LEVEL_COMPARISON, OP_GREATER_OR_EQUAL},
    {"==", LEVEL_COMPARISON, OP_EQUAL},
    {"!=", LEVEL_COMPARISON, OP_NOT_EQUAL},
    {"+", LEVEL_SUM, OP_ADD},
    {"-", LEVEL_SUM, OP_SUBTRACT},
    {"*", LEVEL_PRODUCT, OP_MULTIPLY},
    {"/", LEVEL_PRODUCT, OP_DIVIDE},
};

typedef struct {
    Formula formula;
    const FormulaLanguage *language;
    const Knobs *knobs;
    Token token, previous; /* the next to be used, and the last that was */
    int number_count, depth;
    int mistake; /* its offset */
    Error *error;
} Parser;

/* A part of the formula that has been compiled. */
typedef struct {
    uint8_t node;
    bool is_vector;
    int start;
} Operand;

/* Names */

static bool language_has(const FormulaLanguage *language, const Function *function) {
    for (int i = 0; i < language->input_count; i++)
        if (language->inputs[i].type == FORMULA_VECTOR) return true;
    return function->gives != 'v' && !strchr(function->takes, 'v');
}

const char *formula_function(const FormulaLanguage *language, int index) {
    const bool has = index < LENGTH(FUNCTIONS) && language_has(language, &FUNCTIONS[index]);
    return has ? FUNCTIONS[index].name : NULL;
}

static const Function *find_function(const char *name) {
    for (int i = 0; i < LENGTH(FUNCTIONS); i++)
        if (strcasecmp(FUNCTIONS[i].name, name) == 0) return &FUNCTIONS[i];
    return NULL;
}

static int find_input(const FormulaLanguage *language, const char *name) {
    for (int i = 0; i < language->input_count; i++)
        if (strcasecmp(language->inputs[i].name, name) == 0) return i;
    return -1;
}

static int find_knob(const Knobs *knobs, const char *name) {
    for (int i = 0; i < knobs->count; i++)
        if (strcasecmp(knobs->rows[i].name, name) == 0) return i;
    return -1;
}

bool formula_knows(const FormulaLanguage *language, const char *name) {
    return find_input(language, name) >= 0 || find_function(name) || strcasecmp(name, "pi") == 0;
}

/* Mistakes. Each of these returns false. */

#define REFUSE(parser, offset, ...)                                                                \
    ((parser)->mistake = (offset), error_input((parser)->error, __VA_ARGS__), false)

static bool refuse_name(Parser *parser, const Token *name, bool is_called) {
    const FormulaLanguage *language = parser->language;
    const char *known[FORMULA_INPUTS_MAX + KNOBS_MAX + LENGTH(FUNCTIONS)];
    int count = 0;
    for (int i = 0; !is_called && i < language->input_count; i++)
        known[count++] = language->inputs[i].name;
    for (int i = 0; !is_called && i < parser->knobs->count; i++)
        known[count++] = parser->knobs->rows[i].name;
    for (int i = 0; is_called && formula_function(language, i); i++)
        known[count++] = formula_function(language, i);

    Suggestion suggestion = {.typed = name->text};
    char list[sizeof parser->error->text / 2] = "try";
    for (int i = 0; i < count; i++) {
        suggestion_offer(&suggestion, known[i]);
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s %s", i ? "," : "", known[i]);
    }
    if (is_called && strcasecmp(name->text, "ln") == 0) suggestion.best = "log";
    parser->mistake = name->start;
    error_input(parser->error, "unknown %s '%s'", is_called ? "function" : "name", name->text);
    error_suggest(parser->error, suggestion.best, list);
    return false;
}

static bool at_sign(const Parser *parser, const char *sign) {
    return parser->token.kind == TOKEN_SIGN && strcmp(parser->token.text, sign) == 0;
}

/* After a whole value comes something that cannot follow it. `open` is the offset of the bracket
 * that is still open, or -1. */
static bool refuse_sequel(Parser *parser, int open) {
    const Token *token = &parser->token;
    if (token->kind == TOKEN_END)
        return REFUSE(parser, open, "this '(' is never closed; add a ')'");
    if (at_sign(parser, ")"))
        return REFUSE(parser, token->start, "this ')' closes nothing; remove it, or add a '('");
    if (at_sign(parser, ","))
        return REFUSE(parser, token->start, "%s",
                      parser->previous.kind == TOKEN_NUMBER
                          ? "unexpected ','; write decimals with a point, as in 0.5"
                          : "unexpected ','; commas go between a function's values");
    return REFUSE(parser, token->start, "expected an operator before '%s'; write * to multiply",
                  token->text);
}

static bool expect_number(Parser *parser, Operand operand, const char *user) {
    return !operand.is_vector ||
           REFUSE(parser, operand.start, "'%s' needs a number here, not a vector; try length(v)",
                  user);
}

static bool expect_vector(Parser *parser, Operand operand, const char *user) {
    return operand.is_vector ||
           REFUSE(parser, operand.start,
                  "'%s' needs a vector here, not a number; multiply by one, or write vec(x, y)",
                  user);
}

static bool expect_alike(Parser *parser, Operand a, Operand b, const char *user) {
    return a.is_vector == b.is_vector || expect_vector(parser, a.is_vector ? b : a, user);
}

/* Parsing. Its recursion is bounded by FORMULA_DEPTH_MAX. NOLINTBEGIN(misc-no-recursion) */

static bool advance(Parser *parser) {
    parser->previous = parser->token;
    const bool ok = token_next(&parser->token, parser->formula.text, parser->error);
    parser->mistake = parser->token.start;
    return ok;
}

/* Makes `result` a new node. It keeps its start. */
static bool emit(Parser *parser, Operand *result, bool is_vector, Operation operation, int a, int b,
                 int c) {
    Formula *formula = &parser->formula;
    formula->nodes[formula->node_count] =
        (FormulaNode){(uint8_t)operation, {(uint8_t)a, (uint8_t)b, (uint8_t)c}};
    result->node = (uint8_t)formula->node_count++;
    result->is_vector = is_vector;
    return true;
}

static bool emit_number(Parser *parser, Operand *result, double number) {
    parser->formula.numbers[parser->number_count] = number;
    return emit(parser, result, false, OP_NUMBER, parser->number_count++, 0, 0);
}

static bool parse_level(Parser *parser, Precedence level, Operand *result);

static bool refuse_count(Parser *parser, const Function *function) {
    const int count = (int)strlen(function->takes);
    return REFUSE(parser, parser->token.start, "'%s' takes %d value%s; write %s", function->name,
                  count, count == 1 ? "" : "s", function->form);
}

static bool parse_call(Parser *parser, const Function *function, Operand *result) {
    const int open = parser->token.start;
    if (!at_sign(parser, "("))
        return REFUSE(parser, result->start, "'%s' is a function; write %s", function->name,
                      function->form);
    Operand values[3] = {{0}};
    for (int i = 0; i < LENGTH(values) && function->takes[i]; i++) {
        if (i > 0 && at_sign(parser, ")")) return refuse_count(parser, function);
        if (i > 0 && !at_sign(parser, ",")) return refuse_sequel(parser, open);
        if (!advance(parser) || !parse_level(parser, LEVEL_COMPARISON, &values[i])) return false;
        if (function->takes[i] == 'n' && !expect_number(parser, values[i], function->name))
            return false;
        if (function->takes[i] == 'v' && !expect_vector(parser, values[i], function->name))
            return false;
    }
    if (at_sign(parser, ",")) return refuse_count(parser, function);
    if (!at_sign(parser, ")")) return refuse_sequel(parser, open);
    const bool either = function->gives == '*';
    if (either && !expect_alike(parser, values[1], values[2], function->name)) return false;
    return emit(parser, result, either ? values[1].is_vector : function->gives == 'v',
                function->operation, values[0].node, values[1].node, values[2].node) &&
           advance(parser);
}

static bool parse_name(Parser *parser, Operand *result) {
    const Token name = parser->token;
    if (!advance(parser)) return false;
    const int input = find_input(parser->language, name.text);
    if (input >= 0) {
        parser->formula.inputs_used |= 1u << input;
        const bool is_vector = parser->language->inputs[input].type == FORMULA_VECTOR;
        return emit(parser, result, is_vector, OP_INPUT, input, 0, 0);
    }
    const int knob = find_knob(parser->knobs, name.text);
    if (knob >= 0) {
        parser->formula.knobs_used |= 1u << knob;
        return emit(parser, result, false, OP_KNOB, knob, 0, 0);
    }
    if (strcasecmp(name.text, "pi") == 0) return emit_number(parser, result, ELEMENTARY_PI);
    const Function *function = find_function(name.text);
    if (function && language_has(parser->language, function))
        return parse_call(parser, function, result);
    return refuse_name(parser, &name, at_sign(parser, "("));
}

static bool parse_atom(Parser *parser, Operand *result) {
    const Token *token = &parser->token;
    const int start = token->start;
    *result = (Operand){.start = start};
    if (token->kind == TOKEN_NUMBER)
        return emit_number(parser, result, token->number) && advance(parser);
    if (token->kind == TOKEN_NAME) return parse_name(parser, result);
    if (token->kind == TOKEN_END && parser->previous.kind == TOKEN_END)
        return REFUSE(parser, start, "the formula is empty");
    if (token->kind == TOKEN_END)
        return REFUSE(parser, start, "expected a number, a name or '(' after '%s'",
                      parser->previous.text);
    if (!at_sign(parser, "("))
        return REFUSE(parser, start, "expected a number, a name or '(' before '%s'", token->text);
    if (!advance(parser) || !parse_level(parser, LEVEL_COMPARISON, result)) return false;
    result->start = start;
    return at_sign(parser, ")") ? advance(parser) : refuse_sequel(parser, start);
}

static bool parse_signed(Parser *parser, Operand *result);

static bool parse_power(Parser *parser, Operand *result) {
    if (!parse_atom(parser, result)) return false;
    if (!at_sign(parser, "^")) return true;
    Operand exponent;
    return advance(parser) && parse_signed(parser, &exponent) &&
           expect_number(parser, *result, "^") && expect_number(parser, exponent, "^") &&
           emit(parser, result, false, OP_POWER, result->node, exponent.node, 0);
}

static bool parse_signed(Parser *parser, Operand *result) {
    if (parser->depth > FORMULA_DEPTH_MAX)
        return REFUSE(parser, parser->previous.start, "nested too deeply: the limit is %d levels",
                      FORMULA_DEPTH_MAX);
    const int start = parser->token.start;
    const bool negative = at_sign(parser, "-"), has_sign = negative || at_sign(parser, "+");
    parser->depth++;
    if (has_sign ? !advance(parser) || !parse_signed(parser, result) : !parse_power(parser, result))
        return false;
    parser->depth--;
    result->start = start;
    return !negative || emit(parser, result, result->is_vector, OP_NEGATE, result->node, 0, 0);
}

/* Checks the types, and makes `left` the result. */
static bool emit_operator(Parser *parser, const Operator *row, Operand *left, Operand right) {
    const int a = left->node, b = right.node;
    const bool on_vector = left->is_vector;
    switch (row->operation) {
    case OP_ADD:
    case OP_SUBTRACT:
        return expect_alike(parser, *left, right, row->sign) &&
               emit(parser, left, on_vector, row->operation, a, b, 0);
    case OP_DIVIDE:
        return expect_number(parser, right, row->sign) &&
               emit(parser, left, on_vector, on_vector ? OP_SHRINK : OP_DIVIDE, a, b, 0);
    case OP_MULTIPLY:
        if (on_vector && right.is_vector)
            return REFUSE(parser, right.start, "two vectors cannot be multiplied; try dot(a, b)");
        if (right.is_vector) return emit(parser, left, true, OP_SCALE, b, a, 0);
        return emit(parser, left, on_vector, on_vector ? OP_SCALE : OP_MULTIPLY, a, b, 0);
    default:
        return expect_number(parser, *left, row->sign) && expect_number(parser, right, row->sign) &&
               emit(parser, left, false, row->operation, a, b, 0);
    }
}

static const Operator *operator_at(const Parser *parser, Precedence level) {
    for (const Operator *row = OPERATORS; row < OPERATORS + LENGTH(OPERATORS); row++)
        if (row->level == level && at_sign(parser, row->sign)) return row;
    return NULL;
}

static bool parse_level(Parser *parser, Precedence level, Operand *result) {
    if (level == LEVEL_SIGNED) return parse_signed(parser, result);
    if (!parse_level(parser, level + 1, result)) return false;
    for (const Operator *row; (row = operator_at(parser, level));) {
        Operand right;
        if (!advance(parser) || !parse_level(parser, level + 1, &right) ||
            !emit_operator(parser, row, result, right))
            return false;
        if (level == LEVEL_COMPARISON && operator_at(parser, level))
            return REFUSE(parser, parser->token.start,
                          "comparisons cannot be chained; write (a < b)*(b < c)");
    }
    return true;
}

/* NOLINTEND(misc-no-recursion) */

static bool parse(Parser *parser, const char *text) {
    const size_t length = strnlen(text, FORMULA_LENGTH_MAX + 1);
    if (length > FORMULA_LENGTH_MAX)
        return REFUSE(parser, FORMULA_LENGTH_MAX,
                      "the formula is too long: the limit is %d characters", FORMULA_LENGTH_MAX);
    for (size_t i = 0; i < length; i++) parser->formula.text[i] = text[i] == '\t' ? ' ' : text[i];

    Operand result;
    if (!advance(parser) || !parse_level(parser, LEVEL_COMPARISON, &result)) return false;
    if (parser->token.kind != TOKEN_END) return refuse_sequel(parser, -1);
    if (parser->language->result == FORMULA_VECTOR && !result.is_vector)
        return REFUSE(parser, result.start,
                      "this gives a number, but a direction is needed; multiply by a vector");
    if (parser->language->result == FORMULA_NUMBER && result.is_vector)
        return REFUSE(parser, result.start,
                      "this gives a vector, but a number is needed; try length(v)");
    return true;
}

bool formula_compile(Formula *formula, const char *text, const FormulaLanguage *language,
                     const Knobs *knobs, int *column, Error *error) {
    static const Knobs none;
    Parser parser = {.language = language, .knobs = knobs ? knobs : &none, .error = error};
    if (!parse(&parser, text)) {
        *column = parser.mistake + 1; /* all before it is ASCII, so bytes are columns */
        return false;
    }
    formula_set_knobs(&parser.formula, parser.knobs);
    *formula = parser.formula;
    return true;
}
