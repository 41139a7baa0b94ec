#include "census.h"

#include <stdlib.h>

#include "flock/groups.h"

enum {
    ACCORD_PROBES = 64,
    ACCORD_CANDIDATES = 256, /* on each side of a probe */
    NEIGHBOR_PROBES = 4096   /* a flock of no more is counted exactly */
};

#define CLUSTER_SIDE 0.5f /* of the radius: a row's cross-section fits well within a cluster */

Order census_order(const Agents *agents) {
    const int count = agents->count;
    double center[3] = {0}, heading[3] = {0}, turning[3] = {0}, speed = 0;
    for (int i = 0; i < count; i++) {
        center[0] += agents->x[i];
        center[1] += agents->y[i];
        center[2] += agents->fields[FIELD_Z][i];
    }
    const Vec3 middle =
        vec3((float)(center[0] / count), (float)(center[1] / count), (float)(center[2] / count));
    for (int i = 0; i < count; i++) {
        const Vec3 velocity = agents_velocity3(agents, i), unit = vec3_unit(velocity);
        const Vec3 turn =
            vec3_cross(vec3_unit(vec3_sub(agents_position3(agents, i), middle)), unit);
        heading[0] += unit.x;
        heading[1] += unit.y;
        heading[2] += unit.z;
        turning[0] += turn.x;
        turning[1] += turn.y;
        turning[2] += turn.z;
        speed += vec3_length(velocity);
    }
    const Vec3 along = vec3((float)heading[0], (float)heading[1], (float)heading[2]);
    const Vec3 round = vec3((float)turning[0], (float)turning[1], (float)turning[2]);
    return (Order){vec3_flat(middle), fmin(vec3_length(along) / (double)count, 1),
                   fmin(vec3_length(round) / (double)count, 1), speed / count};
}

/* The agents were sorted a moment ago, so a fair sample of those in sight lie close by in the
 * arrays. */
double census_accord(const Agents *agents, float radius) {
    double sum = 0;
    int probes = 0;
    for (int i = 0; i < agents->count; i += agents->count / ACCORD_PROBES + 1, probes++) {
        const Vec3 here = agents_position3(agents, i);
        const int end = min_int(i + ACCORD_CANDIDATES, agents->count);
        Vec3 headings = {0, 0, 0};
        int mates = 0;
        for (int j = max_int(i - ACCORD_CANDIDATES, 0); j < end; j++) {
            if (j == i ||
                vec3_distance_squared(agents_position3(agents, j), here) > radius * radius)
                continue;
            headings = vec3_add(headings, vec3_unit(agents_velocity3(agents, j)));
            mates++;
        }
        sum +=
            vec3_dot(vec3_unit(agents_velocity3(agents, i)), headings) / (float)max_int(mates, 1);
    }
    return sum / max_int(probes, 1);
}

/* The step's grid is out of date between looks, so a copy of the places is sorted afresh. */
typedef struct {
    RowGrid grid;
    Points points;
} SortedPoints;

static void sorted_free(SortedPoints *sorted) {
    rows_free(&sorted->grid);
    free(sorted->points.x);
}

static bool sorted_init(SortedPoints *sorted, const Points *points, float side) {
    const int count = points->count;
    const size_t padded = (size_t)count + NEAREST_BATCH;
    float *x = calloc(3 * padded, sizeof *x);
    *sorted = (SortedPoints){.points.x = x};
    if (!x || !rows_reserve(&sorted->grid, count)) {
        sorted_free(sorted);
        return false;
    }
    sorted->points = (Points){count, x, x + padded, x + 2 * padded};
    rows_arrange(&sorted->grid, points, side);
    rows_move(&sorted->grid, count, points->x, sorted->points.x);
    rows_move(&sorted->grid, count, points->y, sorted->points.y);
    rows_move(&sorted->grid, count, points->z, sorted->points.z);
    return true;
}

/* Groups. As on a flat field, the points are cut into clusters: runs that fit in a box whose
 * diagonal is the radius, and so are one group without any test. */

typedef struct {
    IndexRange span;
    Bounds box;
} PointCluster;

static Vec3 clamped(Vec3 point, Bounds box) {
    return vec3(clamp_float(point.x, box.low.x, box.high.x),
                clamp_float(point.y, box.low.y, box.high.y),
                clamp_float(point.z, box.low.z, box.high.z));
}

static PointCluster cluster_from(const Points *points, int first, float radius) {
    PointCluster cluster = {{first, first + 1},
                            {points_at(points, first), points_at(points, first)}};
    for (; cluster.span.end < points->count; cluster.span.end++) {
        const Bounds box = bounds_with(cluster.box, points_at(points, cluster.span.end));
        if (vec3_distance_squared(box.high, box.low) > radius * radius) break;
        cluster.box = box;
    }
    return cluster;
}

static bool sees_cluster(const Points *points, const PointCluster *cluster, Vec3 point,
                         float radius) {
    if (vec3_distance_squared(clamped(point, cluster->box), point) > radius * radius) return false;
    for (int i = cluster->span.begin; i < cluster->span.end; i++)
        if (vec3_distance_squared(points_at(points, i), point) <= radius * radius) return true;
    return false;
}

/* Links a cluster to the points before it, whose own clusters are already linked. */
static void link_cluster(const SortedPoints *sorted, const PointCluster *cluster, float radius,
                         int32_t *parents) {
    int root = groups_start(parents, cluster->span);
    Spans spans;
    rows_near(&sorted->grid, cluster->box, radius, &spans);
    for (const IndexRange *span = spans.spans; span < spans.spans + spans.count; span++)
        for (int i = span->begin; i < min_int(span->end, cluster->span.begin); i++) {
            if (parents[i] == root) continue;
            const int other = groups_root(parents, i);
            if (other != root &&
                sees_cluster(&sorted->points, cluster, points_at(&sorted->points, i), radius))
                root = groups_join(parents, root, other);
        }
}

bool census_groups(const Agents *agents, float radius, Grouping *grouping) {
    const Points points = points_of(agents);
    SortedPoints sorted;
    if (!sorted_init(&sorted, &points, CLUSTER_SIDE * radius)) return false;
    int32_t *parents = sorted.grid.places; /* which have served their purpose */
    for (int first = 0; first < points.count;) {
        const PointCluster cluster = cluster_from(&sorted.points, first, radius);
        link_cluster(&sorted, &cluster, radius, parents);
        first = cluster.span.end;
    }
    groups_count(parents, points.count, grouping);
    sorted_free(&sorted);
    return true;
}

/* Neighbours and the nearest */

static double mean_neighbors(const SortedPoints *sorted, float radius) {
    const Points *points = &sorted->points;
    const int stride = (points->count - 1) / NEIGHBOR_PROBES + 1;
    int64_t neighbors = 0, probes = 0;
    Spans spans;
    for (int probe = 0; probe < points->count; probe += stride, probes++) {
        const Vec3 here = points_at(points, probe);
        rows_near(&sorted->grid, (Bounds){here, here}, radius, &spans);
        for (const IndexRange *span = spans.spans; span < spans.spans + spans.count; span++)
            for (int i = span->begin; i < span->end; i++)
                neighbors += vec3_distance_squared(points_at(points, i), here) <= radius * radius;
    }
    return (double)(neighbors - probes) / (double)probes;
}

static double mean_nearest(const NearestSearch *search) {
    const Points *points = &search->points;
    double sum = 0;
    Nearest nearest;
    for (int first = 0; first < points->count; first = nearest.span.end) {
        nearest_find(search, first, points->count, &nearest);
        for (int i = first; i < nearest.span.end; i++)
            sum += sqrtf(vec3_distance_squared(points_at(points, nearest.mates[0][i - first]),
                                               points_at(points, i)));
    }
    return sum / points->count;
}

bool census_means(const Space *space, const Rules *rules, Grouping *grouping) {
    NearestSearch search = space_search(space, rules);
    SortedPoints sorted;
    if (!sorted_init(&sorted, &search.points, space_row_side(space))) return false;
    search = (NearestSearch){search.rank, &sorted.grid, sorted.points, 1, LENGTH_MAX};
    grouping->neighbors = mean_neighbors(&sorted, rules->radius);
    grouping->nearest = mean_nearest(&search);
    sorted_free(&sorted);
    return true;
}
