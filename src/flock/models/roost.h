/* How starlings go to roost and leave it. They circle low over the reeds, and those that cross the
 * middle dive, so the flock drains as if through a funnel. Among the reeds each flutters to a perch
 * of its own. At dawn they fly out in waves. Velocities are in metres a second. */
#ifndef FLOCK_MODELS_ROOST_H
#define FLOCK_MODELS_ROOST_H

#include "drover/flock/evening.h"

/* How many seconds of the time of day pass in one second, if a day is to last so long. */
double roost_clock_rate(float time, float day);

/* How far the flock has come down to circle over the reeds, from 0 to 1. */
float roost_descent(float time);

/* True if the bird is diving in or flying out, with the velocity that it wants for that. */
bool roost_passage(const Evening *evening, uint32_t id, Vec3 position, Vec3 *wanted);

/* True if the bird is among the reeds and means to stay, with the way from it to its perch. */
bool roost_shelters(const Evening *evening, uint32_t id, Vec3 position, Vec3 *to_perch);

#endif
