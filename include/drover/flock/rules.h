/* A model's parameters. Lengths are in field units and speeds in units a step. */
#ifndef DROVER_FLOCK_RULES_H
#define DROVER_FLOCK_RULES_H

#include "drover/base/param.h"
#include "drover/ground/shapes.h"

enum { AGENTS_MAX = 4000000, RULES_OWN_MAX = 24 };

/* How the dog gets to the pointer. */
typedef enum { POINTER_JUMP, POINTER_RUN } PointerRule;

/* Every model has rows for the named members, with defaults of its own. */
typedef struct {
    int count;
    float width, height;
    Edges edges;
    float pace; /* steps a second */
    float radius;
    float noise;
    int neighbors; /* attend to the nearest so many; 0 for all in sight */
    float dog_radius, dog_speed;
    PointerRule pointer;
    float own[RULES_OWN_MAX]; /* indexed by an enum in the model's file */
} Rules;

typedef struct Behavior Behavior;

typedef struct {
    const char *name;
    const char *noun;  /* what its agents are called, in the plural */
    ParamTable params; /* of Rules, in the order of the tuning panel: the most telling first */
    const Behavior *behavior;
} Model;

/* NULL past the last. The first is the default, sheep. */
const Model *model_at(int index);
const Model *model_with_param(const char *name); /* the first that has it, or NULL */

bool model_has_field(const Model *model, const char *name);

#endif
