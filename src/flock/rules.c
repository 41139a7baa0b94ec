#include <strings.h>

#include "drover/flock/strombom.h"
#include "model.h"

const char *const EDGES_WORDS[3] = {"fence", "wrap", "open"};
const char *const SWITCH_WORDS[2] = {"off", "on"};
const char *const POINTER_WORDS[2] = {"jump", "run"};

static const Model *const MODELS[] = {
    &SHEEP_MODEL, &BOIDS_MODEL, &BEASTS_MODEL, &VICSEK_MODEL, &COUZIN_MODEL, &STROMBOM_MODEL,
};

const Model *model_at(int index) {
    return index >= 0 && index < LENGTH(MODELS) ? MODELS[index] : NULL;
}

const Model *model_find(const char *name) {
    for (int i = 0; i < LENGTH(MODELS); i++)
        if (strcasecmp(MODELS[i]->name, name) == 0) return MODELS[i];
    return NULL;
}
