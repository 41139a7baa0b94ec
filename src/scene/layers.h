/* The texts that make a scene, each read once into lines. They are a stack of layers, each of which
 * overrides those under it: any base scenes, then the file, then each --set in turn. */
#ifndef SCENE_LAYERS_H
#define SCENE_LAYERS_H

#include "drover/scene/scene.h"
#include "drover/scene/source.h"
#include "keywords.h"

#define NO_SHAPE "none" /* as a shape's value, it removes those of the layers below */

typedef struct {
    char *text; /* owned; `name` and `value` point into it */
    char *name, *value;
    const Keyword *keyword;
    int number;
    int offset; /* of the value, in the line */
} SceneLine;

typedef struct {
    Source source;
    const Builtin *builtin; /* NULL for a file or an option */
    FieldOrigin origin;     /* of the lines */
    SceneLine *lines;
    int count;
    bool has_script; /* after its lines */

    /* What it says that decides how other lines are read. NULL or 0 if it says nothing. */
    const Builtin *base;
    const Model *model;
    int engine;
    bool has_formula[FORMULA_USES];
    int shape_counts[SHAPE_KINDS];
    bool clears[SHAPE_KINDS]; /* it says NO_SHAPE */
} SceneLayer;

typedef struct {
    SceneLayer *lowest, *end;
    const SceneLayer *named; /* by the request */
    SceneLayer *room;
    char date[DATE_SIZE]; /* of a layer with ORIGIN_DATE */
} SceneLayers;

/* Close them even if this fails. */
bool layers_open(SceneLayers *layers, const SceneRequest *request, Error *error);
void layers_close(SceneLayers *layers);

bool layers_refuse_repeat(const char *name, Error *error);

/* Of the last line that has one of these names, up to the first NULL; or else of the first line. */
Place layers_place(const SceneLayers *layers, const char *const *names);

#endif
