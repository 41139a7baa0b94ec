/* Groups are found by union-find. Trying every pair in sight would be quadratic in a crowd, so the
 * agents are sorted on a finer grid and cut into clusters: runs that fit in a box whose diagonal is
 * the sight radius. A cluster is one group without any test, and however many it holds, a neighbour
 * is held against its box first and needs only one link to join it. */
#include "groups.h"

/* Of the radius: small enough that a whole cell, even a stretched one, fits in a cluster. */
#define ROW_HEIGHT 0.8f

typedef struct {
    const Rules *rules;
    Grid grid;
    Agents agents;
    int32_t *parents; /* a root holds minus the size of its group */
} Forest;

typedef struct {
    IndexRange span;
    Vec2 low, high;
} Cluster;

static int root_of(int32_t *parents, int index) {
    while (parents[index] >= 0) {
        const int parent = parents[index];
        if (parents[parent] >= 0) parents[index] = parents[parent];
        index = parent;
    }
    return index;
}

/* Takes two roots, and returns the one that is left. */
static int join(int32_t *parents, int a, int b) {
    if (a == b) return a;
    const int larger = parents[a] <= parents[b] ? a : b, smaller = a + b - larger;
    parents[larger] += parents[smaller];
    parents[smaller] = larger;
    return larger;
}

static bool in_sight(const Forest *forest, Vec2 offset) {
    return vec2_dot(offset, offset) <= forest->rules->radius * forest->rules->radius;
}

static Cluster cluster_from(const Forest *forest, int first, int row_end) {
    const Vec2 start = agents_position(&forest->agents, first);
    Cluster cluster = {{first, first + 1}, start, start};
    for (; cluster.span.end < row_end; cluster.span.end++) {
        const Vec2 at = agents_position(&forest->agents, cluster.span.end);
        const Vec2 low = vec2(at.x < cluster.low.x ? at.x : cluster.low.x,
                              at.y < cluster.low.y ? at.y : cluster.low.y);
        const Vec2 high = vec2(at.x > cluster.high.x ? at.x : cluster.high.x,
                               at.y > cluster.high.y ? at.y : cluster.high.y);
        if (!in_sight(forest, vec2_sub(high, low))) break;
        cluster.low = low;
        cluster.high = high;
    }
    return cluster;
}

/* How far `at` lies outside `low` to `high`, the shorter way round if `lap` is finite. */
static float gap(float at, float low, float high, float lap) {
    const float direct = clamp_float(at, low, high) - at;
    const float round = lap - (direct > 0 ? high - at : at - low);
    return fabsf(direct) < round ? direct : round;
}

static bool near_box(const Forest *forest, const Cluster *cluster, Vec2 point, Vec2 lap) {
    return in_sight(forest, vec2(gap(point.x, cluster->low.x, cluster->high.x, lap.x),
                                 gap(point.y, cluster->low.y, cluster->high.y, lap.y)));
}

static bool sees_cluster(const Forest *forest, const Cluster *cluster, Vec2 point) {
    for (int i = cluster->span.begin; i < cluster->span.end; i++)
        if (in_sight(forest,
                     shortest_offset(forest->rules, point, agents_position(&forest->agents, i))))
            return true;
    return false;
}

/* Links a cluster to the agents before it, whose own clusters are already linked. */
static void link_cluster(const Forest *forest, const Cluster *cluster) {
    int32_t *parents = forest->parents;
    int root = cluster->span.begin;
    parents[root] = cluster->span.begin - cluster->span.end;
    for (int i = root + 1; i < cluster->span.end; i++) parents[i] = root;

    Window window;
    grid_window(&forest->grid, &forest->agents, cluster->span, forest->rules->radius, &window);
    const Vec2 lap =
        window.seam ? vec2(forest->rules->width, forest->rules->height) : vec2(INFINITY, INFINITY);
    for (int s = 0; s < window.span_count; s++) {
        const IndexRange span = window.spans[s];
        for (int i = span.begin; i < min_int(span.end, cluster->span.begin); i++) {
            const Vec2 point = agents_position(&forest->agents, i);
            if (parents[i] == root || !near_box(forest, cluster, point, lap)) continue;
            const int other = root_of(parents, i);
            if (other != root && sees_cluster(forest, cluster, point))
                root = join(parents, root, other);
        }
    }
}

void groups_count(const Flock *flock, Resorted *scratch, int *groups, int *largest) {
    core_sort_copy(flock, ROW_HEIGHT * flock->rules.radius, scratch);
    const Forest forest = {&flock->rules, scratch->grid, scratch->agents, flock->cells};
    for (int row = 0; row < forest.grid.down.cells; row++) {
        const IndexRange span = grid_row(&forest.grid, row);
        for (int first = span.begin; first < span.end;) {
            const Cluster cluster = cluster_from(&forest, first, span.end);
            link_cluster(&forest, &cluster);
            first = cluster.span.end;
        }
    }

    *groups = *largest = 0;
    for (int i = 0; i < flock->agents.count; i++) {
        *groups += forest.parents[i] < 0;
        *largest = max_int(*largest, -forest.parents[i]);
    }
}
