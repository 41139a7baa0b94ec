#include "chart.h"

#include <stdlib.h>
#include <string.h>

enum { NODES_MIN = 3000, NODES_MAX = 60000, SIDE_MIN = 8, SIDE_MAX = 2000, WAYS = 8 };

#define OPEN_MARGIN 0.15f /* of the field, on each side */

/* Way `i + 4` is the opposite of way `i`. */
static const struct {
    int columns, rows;
} WAY[WAYS] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

bool chart_init(Chart *chart, const Ground *ground, Vec2 size, float pitch) {
    const float nodes = clamp_float(size.x / pitch * (size.y / pitch), NODES_MIN, NODES_MAX);
    const int columns = (int)clamp_float(sqrtf(nodes * size.x / size.y), SIDE_MIN, SIDE_MAX);
    const int rows = clamp_int((int)nodes / columns, SIDE_MIN, SIDE_MAX);
    const size_t count = (size_t)columns * (size_t)rows;
    *chart = (Chart){.ground = ground,
                     .size = size,
                     .columns = columns,
                     .rows = rows,
                     .count = (int)count,
                     .links = malloc(count),
                     .cost = malloc(count * sizeof(float)),
                     .previous = malloc(count * sizeof(int)),
                     .heap = malloc(count * sizeof(Frontier))};
    return chart->links && chart->cost && chart->previous && chart->heap;
}

void chart_free(Chart *chart) {
    free(chart->links);
    free(chart->cost);
    free(chart->previous);
    free(chart->heap);
}

bool chart_is_clear(const Chart *chart, Vec2 from, Vec2 to) {
    Contact contact;
    return !ground_look(chart->ground, from, to, 0, &contact);
}

/* -1 off the chart. */
static int neighbor(const Chart *chart, int node, int way) {
    const int column = node % chart->columns + WAY[way].columns;
    const int row = node / chart->columns + WAY[way].rows;
    const bool on = column >= 0 && column < chart->columns && row >= 0 && row < chart->rows;
    return on ? row * chart->columns + column : -1;
}

static void link_onward(Chart *chart, int node) {
    const Vec2 here = chart_point(chart, node);
    Contact contact;
    if (ground_nearest(chart->ground, here, 0, &contact)) return;
    for (int way = 0; way < WAYS / 2; way++) {
        const int other = neighbor(chart, node, way);
        if (other < 0 || !chart_is_clear(chart, here, chart_point(chart, other))) continue;
        chart->links[node] |= (uint8_t)(1 << way);
        chart->links[other] |= (uint8_t)(1 << (way + WAYS / 2));
    }
}

bool chart_survey(Chart *chart, Edges edges) {
    if (chart->surveyed && chart->edges == edges) return false;
    chart->surveyed = true;
    chart->edges = edges;
    const Vec2 margin = vec2_scale(chart->size, edges == EDGES_OPEN ? OPEN_MARGIN : 0);
    const Vec2 span = vec2_add_scaled(chart->size, margin, 2);
    chart->pitch = vec2(span.x / (float)chart->columns, span.y / (float)chart->rows);
    chart->origin = vec2_sub(vec2_scale(chart->pitch, 0.5f), margin);
    memset(chart->links, 0, (size_t)chart->count);
    for (int node = 0; node < chart->count; node++) link_onward(chart, node);
    return true;
}

int chart_nearest(const Chart *chart, Vec2 point) {
    const float column = (point.x - chart->origin.x) / chart->pitch.x + 0.5f;
    const float row = (point.y - chart->origin.y) / chart->pitch.y + 0.5f;
    return (int)clamp_float(row, 0, (float)chart->rows - 1) * chart->columns +
           (int)clamp_float(column, 0, (float)chart->columns - 1);
}

int chart_in_sight(const Chart *chart, Vec2 point) {
    const int nearest = chart_nearest(chart, point);
    if (chart->links[nearest] && chart_is_clear(chart, point, chart_point(chart, nearest)))
        return nearest;
    for (int way = 0; way < WAYS; way++) {
        const int node = neighbor(chart, nearest, way);
        if (node >= 0 && chart->links[node] &&
            chart_is_clear(chart, point, chart_point(chart, node)))
            return node;
    }
    return nearest;
}

static void heap_push(Frontier *heap, int size, Frontier entry) {
    int hole = size;
    for (; hole > 0 && heap[(hole - 1) / 2].cost > entry.cost; hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = entry;
}

/* `size` is what remains afterwards. */
static int heap_pop(Frontier *heap, int size) {
    const int cheapest = heap[0].node;
    int hole = 0;
    for (int child = 1; child < size; child = 2 * hole + 1) {
        child += heap[child + 1].cost < heap[child].cost;
        heap[hole] = heap[child];
        hole = child;
    }
    heap_push(heap, hole, heap[size]);
    return cheapest;
}

/* Dijkstra's method, except that a node joins the heap only once, at the first cost found for it.
 * That can be wrong by no more than a diagonal link exceeds a straight one. */
void chart_flood(Chart *chart, int source, const float *tolls) {
    float lengths[WAYS];
    for (int way = 0; way < WAYS; way++)
        lengths[way] = vec2_length(
            vec2((float)WAY[way].columns * chart->pitch.x, (float)WAY[way].rows * chart->pitch.y));
    for (int node = 0; node < chart->count; node++) chart->cost[node] = INFINITY;
    chart->cost[source] = 0;
    chart->previous[source] = -1;
    chart->heap[0] = (Frontier){0, source};
    for (int waiting = 1; waiting > 0;) {
        const int node = heap_pop(chart->heap, --waiting);
        for (int way = 0; way < WAYS; way++) {
            if (!(chart->links[node] >> way & 1)) continue;
            const int next = node + WAY[way].rows * chart->columns + WAY[way].columns;
            const float cost = chart->cost[node] + lengths[way] * (tolls ? tolls[next] : 1);
            if (cost >= chart->cost[next]) continue;
            if (chart->cost[next] == INFINITY)
                heap_push(chart->heap, waiting++, (Frontier){cost, next});
            chart->cost[next] = cost;
            chart->previous[next] = node;
        }
    }
}
