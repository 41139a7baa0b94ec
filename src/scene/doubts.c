#include "drover/scene/doubts.h"

#include <float.h>

#include "drover/base/warning.h"
#include "drover/herd/reach.h"
#include "drover/scene/words.h"

#define FEWEST_GRAINS 2    /* of a coordinate in a step, below which headings are badly rounded */
#define MOST_CUT_OFF 0.02f /* of the ground: less may be the corners that a grid misses */

enum { NAMES_MAX = 4 };

/* NaN if the scene has no such parameter, so that no comparison with it holds. */
static double value_of(const Scene *scene, const char *name) {
    const Param *param = param_find(scene->model->params, name);
    return param ? param_get(param, &scene->rules) : NAN;
}

static bool lacks_attraction(const Scene *scene) {
    return value_of(scene, "repulsion") + value_of(scene, "orientation") >= scene->rules.radius;
}

static bool has_crossed_speeds(const Scene *scene) {
    return value_of(scene, "min-speed") > value_of(scene, "max-speed");
}

static bool steps_too_finely(const Scene *scene) {
    const double grain = fmaxf(scene->rules.width, scene->rules.height) * FLT_EPSILON;
    return fmin(value_of(scene, "speed"), value_of(scene, "max-speed")) < FEWEST_GRAINS * grain;
}

static bool starts_off_field(const Scene *scene) {
    const double radius = value_of(scene, "start-radius");
    return radius > 0 && scene->rules.edges != EDGES_OPEN &&
           (value_of(scene, "start-x") - radius > scene->rules.width ||
            value_of(scene, "start-y") - radius > scene->rules.height);
}

static bool flies_over_shapes(const Scene *scene) {
    const Shapes *shapes = &scene->shapes;
    return model_is_3d(scene->model) &&
           (shapes->has_pen ||
            shapes->post_count + shapes->wall_count + shapes->waypoint_count > 0);
}

static bool wears_whenever_lit(const Scene *scene) {
    const ParamTable params = engine_params(scene->engine.number);
    return param_get(param_find(params, "wear-rate"), &scene->engine) > 0 &&
           param_get(param_find(params, "damage-threshold"), &scene->engine) <=
               param_get(param_find(params, "ignition-threshold"), &scene->engine);
}

static const struct {
    bool (*holds)(const Scene *scene);
    const char *names[NAMES_MAX]; /* of the lines that bear on it */
    const char *text;
} DOUBTS[] = {
    {lacks_attraction,
     {"orientation", "repulsion", "radius"},
     "no attraction zone is left: radius must be more than repulsion plus orientation"},
    {has_crossed_speeds, {"min-speed", "max-speed"}, "min-speed is more than max-speed"},
    {steps_too_finely,
     {"speed", "max-speed", "width", "height"},
     "the speed is too low for so large a field: steps will be rounded or lost"},
    {starts_off_field,
     {"start-x", "start-y", "width", "height"},
     "the disc that they start in is off the field"},
    {flies_over_shapes,
     {"pen", "post", "wall", "waypoint"},
     "birds that fly in three dimensions ignore pens, posts, walls and waypoints"},
    {wears_whenever_lit,
     {"damage-threshold", "ignition-threshold"},
     "damage-threshold is not above ignition-threshold, so the engine wears whenever it is lit"},
};

typedef struct {
    const char *const *names;
    int line; /* the last that sets one of them, or 0 */
} Search;

static bool search_line(void *context, char *text, int number, Error *error) {
    Search *search = context;
    Assignment line;
    if (!words_assignment(text, &line, error)) return false;
    for (int i = 0; i < NAMES_MAX && search->names[i]; i++)
        if (param_spells(line.name, search->names[i])) search->line = number;
    return true;
}

static Place find_place(const char *const *names, const Source *const *sources, int count) {
    Search search = {names, 0};
    Error unused;
    while (count > 0 && search.line == 0)
        source_each_line(sources[--count], search_line, &search, &unused);
    return source_place(sources[count], max_int(search.line, 1));
}

static void warn_of_pen(const Scene *scene, const Source *const *sources, int count) {
    static const char *const names[NAMES_MAX] = {"pen", "wall", "post"};
    if (!scene->shapes.has_pen || scene->model->goal != GOAL_PEN) return;
    const float share = reach_share_cut_off(&scene->shapes, &scene->rules);
    if (share <= MOST_CUT_OFF) return;
    const Place place = find_place(names, sources, count);
    if (share > 1 - MOST_CUT_OFF)
        warning_add("%s: sheep cannot reach the pen's gate", place.text);
    else if (!(value_of(scene, "start-radius") > 0))
        warning_add("%s: sheep that start on %.0f%% of the ground cannot reach the pen's gate",
                    place.text, 100 * share);
}

void doubts_warn(const Scene *scene, const Source *const *sources, int count) {
    for (int i = 0; i < LENGTH(DOUBTS); i++)
        if (DOUBTS[i].holds(scene))
            warning_add("%s: %s", find_place(DOUBTS[i].names, sources, count).text, DOUBTS[i].text);
    warn_of_pen(scene, sources, count);
}

void doubts_warn_of_change(const Scene *before, const Scene *after, const char *place) {
    for (int i = 0; i < LENGTH(DOUBTS); i++)
        if (DOUBTS[i].holds(after) && !DOUBTS[i].holds(before))
            warning_add("%s: %s", place, DOUBTS[i].text);
}
