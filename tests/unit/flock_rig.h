/* Flocks for tests: made from a line of settings, and laid out by hand if need be. */
#ifndef TESTS_FLOCK_RIG_H
#define TESTS_FLOCK_RIG_H

#include "drover/flock/insight.h"
#include "drover/flock/measures.h"
#include "drover/scene/scene.h"
#include "support/check.h"

typedef struct {
    Scene scene;
    Flock *flock;
} Rig;

typedef struct {
    Vec2 position, velocity;
} Pose;

/* `name` is a built-in scene, or else a model with its defaults and no shapes. `settings` are lines
 * of a scene file with semicolons between. */
Rig *rig_create(const char *name, const char *settings, uint64_t seed);
Rig *rig_create_with(const char *name, const char *settings, uint64_t seed, CpuOptions cpu);
Rig *rig_from_file(const char *path, const char *setting, uint64_t seed);
Rig *rig_started(const char *name, const char *settings, const Agents *start);
void rig_destroy(Rig *rig);

/* A rig whose agents are exactly these, with ids in this order. */
Rig *rig_posed(const char *name, const char *settings, const Pose *poses, int count);

/* Moves every agent: `where` is given its id and its present place. */
void rig_rearrange(Rig *rig, Vec2 (*where)(uint32_t id, Vec2 position));

bool rig_retune(Rig *rig, const char *name, double value, Error *error);
void rig_run(Rig *rig, int steps);
Pose rig_pose(const Rig *rig, uint32_t id);
Grouping rig_grouping(const Rig *rig);
Grouping rig_brute_grouping(const Rig *rig); /* by trying every pair */
uint64_t rig_hash(const Rig *rig);           /* of every bit of every agent */

/* What the inspector says of one rule, which it must list. */
Vec2 rig_pull(const Rig *rig, uint32_t id, const Hunter *dog, const char *rule);

#define CHECK_VEC2(got, want_x, want_y)                                                            \
    (CHECK_NEAR((got).x, want_x, 1e-4), CHECK_NEAR((got).y, want_y, 1e-4))

#endif
