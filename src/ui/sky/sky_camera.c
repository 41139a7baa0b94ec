#include "sky_camera.h"

#include <stdlib.h>

#include "drover/flock/pursuit.h"

enum { PICKS = 384, LEFT_OUT_IN = 100 /* one pick in so many on each side may be out of frame */ };

#define USUAL_ELEVATION 0.38f
#define LOWEST_ELEVATION 0.1f
#define HIGHEST_ELEVATION 1.3f
#define ORBIT_STEP (PI / 32)
#define LEAST_ZOOM 0.125f
#define MOST_ZOOM 32.0f
#define LEAST_HALF_SIZE 6.0f
#define LEAST_DISTANCE 3.0f /* in half widths, or near birds would loom */
#define MARGIN 1.12f

/* Shares of a step. It is quick to make room, and slow to close in again. */
#define WIDENING_RATE 0.07f
#define NARROWING_RATE 0.014f
#define LAG 0.3f /* how far the target trails a flock that flies straight, in half widths */
#define SLOWEST_PAN 0.022f
#define QUICKEST_PAN 0.3f

/* A critically damped spring. */
static void ease(Eased *eased, float wanted, float rate) {
    eased->rate += rate * (rate * (wanted - eased->value) - 2 * eased->rate);
    eased->value += eased->rate;
}

static Vec3 target_of(const SkyCamera *camera) {
    return vec3(camera->target[0].value, camera->target[1].value, camera->target[2].value);
}

/* Works out all that follows from the rest. */
static void settle(SkyCamera *camera) {
    const Vec2 level = vec2(cosf(camera->bearing), sinf(camera->bearing));
    const float rise = sinf(camera->elevation), run = cosf(camera->elevation);
    camera->axes =
        (Axes){vec3_above(vec2_across(level), 0), vec3_above(vec2_scale(level, rise), -run),
               vec3_above(vec2_scale(level, run), rise)};
    const Vec3 target = target_of(camera);
    camera->distance = fmaxf(target.z / rise, LEAST_DISTANCE * camera->half_width.value);
    camera->eye = vec3_add_scaled(target, camera->axes.forward, -camera->distance);
    camera->scale = camera->zoom * fminf(camera->room.x / camera->half_width.value,
                                         camera->room.y * CELL_ASPECT / camera->half_height.value);
}

/* What the flock covers, in metres from the target, at the target's distance. */
typedef struct {
    Vec2 low, high;
} Extent;

static int compare_floats(const void *first, const void *second) {
    const float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

static Extent extent_of(const SkyCamera *camera, const Agents *agents) {
    float across[PICKS], down[PICKS];
    int count = 0;
    for (int i = 0; i < agents->count; i += agents->count / PICKS + 1, count++) {
        const Vec3 offset = vec3_sub(agents_position3(agents, i), camera->eye);
        const float depth = fmaxf(vec3_dot(offset, camera->axes.forward), camera->distance / 2);
        across[count] = vec3_dot(offset, camera->axes.right) * camera->distance / depth;
        down[count] = vec3_dot(offset, camera->axes.down) * camera->distance / depth;
    }
    qsort(across, (size_t)count, sizeof *across, compare_floats);
    qsort(down, (size_t)count, sizeof *down, compare_floats);
    const int first = count / LEFT_OUT_IN, last = count - 1 - first;
    return (Extent){{across[first], down[first]}, {across[last], down[last]}};
}

static float half_size(float low, float high) {
    return MARGIN * fmaxf(fmaxf(-low, high), LEAST_HALF_SIZE);
}

static void ease_size(Eased *size, float wanted) {
    ease(size, wanted, wanted > size->value ? WIDENING_RATE : NARROWING_RATE);
}

/* The point as far off as the flock's middle, and in the middle of what it covers. */
static Vec3 wanted_target(const SkyCamera *camera, Vec3 middle, Extent extent) {
    const Vec3 target = target_of(camera);
    const Axes *axes = &camera->axes;
    Vec3 wanted = vec3_add_scaled(target, axes->right, (extent.low.x + extent.high.x) / 2);
    wanted = vec3_add_scaled(wanted, axes->down, (extent.low.y + extent.high.y) / 2);
    return vec3_add_scaled(wanted, axes->forward,
                           vec3_dot(vec3_sub(middle, target), axes->forward));
}

void sky_camera_reset(SkyCamera *camera, const Agents *agents) {
    const Vec3 middle =
        agents->count > 0 ? pursuit_find_middle(agents).position : target_of(camera);
    *camera = (SkyCamera){-PI / 2,
                          USUAL_ELEVATION,
                          1,
                          {{middle.x, 0}, {middle.y, 0}, {middle.z, 0}},
                          {LEAST_HALF_SIZE, 0},
                          {LEAST_HALF_SIZE, 0},
                          .box = camera->box,
                          .middle = camera->middle,
                          .room = camera->room};
    settle(camera);
    if (agents->count == 0) return;
    const Extent extent = extent_of(camera, agents);
    camera->half_width.value = half_size(extent.low.x, extent.high.x);
    camera->half_height.value = half_size(extent.low.y, extent.high.y);
    settle(camera);
}

void sky_camera_follow(SkyCamera *camera, const Agents *agents) {
    if (agents->count == 0) return;
    const FlockMiddle middle = pursuit_find_middle(agents);
    const Extent extent = extent_of(camera, agents);
    const Vec3 wanted = wanted_target(camera, middle.position, extent);
    const float lag = LAG * camera->half_width.value / camera->zoom;
    const float rate =
        clamp_float(2 * vec3_length(middle.velocity) / lag, SLOWEST_PAN, QUICKEST_PAN);
    ease(&camera->target[0], wanted.x, rate);
    ease(&camera->target[1], wanted.y, rate);
    ease(&camera->target[2], wanted.z, rate);
    ease_size(&camera->half_width, half_size(extent.low.x, extent.high.x));
    ease_size(&camera->half_height, half_size(extent.low.y, extent.high.y));
    settle(camera);
}

void sky_camera_fit(SkyCamera *camera, Box box, float ground_rows) {
    camera->box = box;
    camera->room = vec2((float)box.width / 2, fmaxf((float)box.height - ground_rows, 1) / 2);
    camera->middle = vec2_add(vec2((float)box.left, (float)box.top), camera->room);
    settle(camera);
}

void sky_camera_orbit(SkyCamera *camera, Vec2 direction) {
    camera->bearing = remainderf(camera->bearing - ORBIT_STEP * direction.x, 2 * PI);
    camera->elevation = clamp_float(camera->elevation - ORBIT_STEP * direction.y, LOWEST_ELEVATION,
                                    HIGHEST_ELEVATION);
    settle(camera);
}

void sky_camera_zoom(SkyCamera *camera, float factor) {
    camera->zoom = clamp_float(camera->zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    if (fabsf(camera->zoom - 1) < 0.01f) camera->zoom = 1;
    settle(camera);
}

Vec3 sky_camera_point_at(const SkyCamera *camera, const Agents *agents, Vec2 at) {
    const Vec2 metres = vec2((at.x - camera->middle.x) / camera->scale,
                             (at.y - camera->middle.y) * CELL_ASPECT / camera->scale);
    float weights = 1e-12f, nearness = weights;
    for (int i = 0; i < agents->count; i += agents->count / PICKS + 1) {
        const Vec3 seen = sky_camera_project(camera, agents_position3(agents, i));
        if (isnan(seen.z)) continue;
        const Vec2 miss = vec2(seen.x - at.x, (seen.y - at.y) * CELL_ASPECT);
        const float spread = vec2_dot(miss, miss) / (camera->scale * camera->scale) + 25;
        weights += 1 / (spread * spread);
        nearness += seen.z / (spread * spread);
    }
    Vec3 ray = vec3_scale(camera->axes.forward, camera->distance);
    ray = vec3_add_scaled(ray, camera->axes.right, metres.x);
    ray = vec3_add_scaled(ray, camera->axes.down, metres.y);
    const Vec3 point = vec3_add_scaled(camera->eye, ray, weights / nearness);
    return vec3(point.x, point.y, fmaxf(point.z, 1));
}
