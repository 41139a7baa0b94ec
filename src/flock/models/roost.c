#include "roost.h"

#include "drover/base/random.h"

enum { WAVES = 4, WAVE_SECONDS = 5, RIPPLE_SECONDS = 3, LAUNCH_SECONDS = 1 };

#define LATE_SHARE 0.75   /* the most of a day that is taken by all from the descent on */
#define RETURN_RATE 8.0   /* of the clock, on its way back to an endless sunset */
#define FUNNEL_MOUTH 0.4f /* its radius at first, as a share of the reeds' */
#define FUNNEL_SPOUT 0.2f
#define PASSAGE_SPEED 16.0f

/* Only the evening is drawn out, so that nobody waits long at an empty sky. A short day takes from
 * the evening first, since birds need time to come down. */
double roost_clock_rate(float time, float day) {
    if (day == 0) return time > TIME_DESCENT ? RETURN_RATE : -RETURN_RATE;
    const double late = fmin(TIME_DAY - TIME_DESCENT, LATE_SHARE * day);
    return time < TIME_DESCENT ? TIME_DESCENT / (day - late) : (TIME_DAY - TIME_DESCENT) / late;
}

float roost_descent(float time) {
    return time_share(time, TIME_DESCENT, TIME_POURING - 6) -
           time_share(time, TIME_DAWN + WAVES * WAVE_SECONDS, TIME_DAY);
}

typedef struct {
    Vec3 place;   /* from the middle of the reeds */
    float waking; /* the time at which its bird leaves */
    float way;    /* along x: 1 or -1 */
} Perch;

/* A wave runs through the reeds the way that it flies, so its birds gather into a front. */
static Perch perch_of(const Evening *evening, uint32_t id) {
    Random random = {id};
    const Vec2 spot = random_in_disc(&random);
    const float height = random_between(&random, 0.1f, 0.9f) * REED_HEIGHT;
    const int wave = (int)(id % WAVES);
    const float way = wave % 2 ? 1 : -1;
    return (Perch){
        vec3_above(vec2_scale(spot, evening->reach), height),
        (float)(TIME_DAWN + (wave + 1) * WAVE_SECONDS) + RIPPLE_SECONDS * way * spot.x / 2, way};
}

/* The funnel widens, slowly at first, until by night it takes in every bird. */
static bool is_in_funnel(const Evening *evening, Vec3 from_roost) {
    const float left = 1 - time_share(evening->time, TIME_POURING, TIME_NIGHT - 5);
    return vec2_length(vec3_flat(from_roost)) * sqrtf(left) < FUNNEL_MOUTH * evening->reach;
}

bool roost_passage(const Evening *evening, uint32_t id, Vec3 position, Vec3 *wanted) {
    const Perch perch = perch_of(evening, id);
    const Vec3 from_roost = vec3_sub(position, vec3_above(evening->roost, 0));
    const bool awake = evening->time >= perch.waking;
    const Vec3 way = awake ? vec3(perch.way, 0, 0.7f)
                           : vec3_sub(vec3_scale(perch.place, FUNNEL_SPOUT), from_roost);
    *wanted = vec3_scale(vec3_unit(way), PASSAGE_SPEED);
    return awake ? evening->time < perch.waking + LAUNCH_SECONDS
                 : is_in_funnel(evening, from_roost);
}

bool roost_shelters(const Evening *evening, uint32_t id, Vec3 position, Vec3 *to_perch) {
    if (position.z >= REED_HEIGHT) return false;
    const Perch perch = perch_of(evening, id);
    *to_perch = vec3_sub(vec3_add(vec3_above(evening->roost, 0), perch.place), position);
    return evening->time < perch.waking;
}
