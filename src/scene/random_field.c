/* A field is composed with the flock on the left, walls in the middle and the pen on the right, and
 * is then mirrored at random. Whatever is placed reserves a rectangle, and so do the ground before
 * the gate and each gap in a wall. Groves go where there is a lane between them and all of those,
 * so there is always a wide way to the gate.
 *
 * Only whole numbers are used, so that every machine makes the same field. Any change here changes
 * the daily field, which players of different releases would then no longer share. */
#include "random_field.h"

#include "drover/base/random.h"
#include "drover/ground/shapes.h"

enum {
    WIDTH = 1600,
    HEIGHT = 900,
    LANE = 110,  /* the least room beside a grove or behind the pen */
    APRON = 260, /* the clear ground before the gate */
    GROVE_TRIES = 400,
    TREES_MAX = 4,
    RESERVED_MAX = 32
};

typedef struct {
    int left, top, right, bottom;
} Plot;

typedef struct {
    int x, y, radius;
} Tree;

typedef struct {
    Tree trees[TREES_MAX];
    int count;
} Grove;

typedef struct {
    Random random;
    FILE *out;
    bool mirror_x, mirror_y;
    Plot reserved[RESERVED_MAX];
    int reserved_count;
    /* Seconds, which each difficulty adds to. As in the levels, the tests' scripted player beats it
     * by mouse, and seldom by keys. */
    int par;
} FieldPlan;

/* Both ends included. Each draw is a statement, since C does not order a call's arguments. */
static int draw(FieldPlan *plan, int low, int high) {
    return low + random_below(&plan->random, high - low + 1);
}

static int draw_tens(FieldPlan *plan, int low, int high) {
    return 10 * draw(plan, low / 10, high / 10);
}

static int final_x(const FieldPlan *plan, int x) {
    return plan->mirror_x ? WIDTH - x : x;
}

static int final_y(const FieldPlan *plan, int y) {
    return plan->mirror_y ? HEIGHT - y : y;
}

static Plot grown(Plot plot, int margin) {
    return (Plot){plot.left - margin, plot.top - margin, plot.right + margin, plot.bottom + margin};
}

static void reserve(FieldPlan *plan, Plot plot) {
    plan->reserved[plan->reserved_count++] = plot;
}

/* Ground that must only be left clear, with no lane round it. */
static void keep_clear(FieldPlan *plan, Plot plot) {
    reserve(plan, grown(plot, -LANE));
}

static bool has_room(const FieldPlan *plan, Plot plot) {
    plot = grown(plot, LANE);
    for (int i = 0; i < plan->reserved_count; i++) {
        const Plot other = plan->reserved[i];
        if (plot.left < other.right && other.left < plot.right && plot.top < other.bottom &&
            other.top < plot.bottom)
            return false;
    }
    return plot.left >= 0 && plot.top >= 0 && plot.right <= WIDTH && plot.bottom <= HEIGHT;
}

/* The flock and the pen */

static int add_flock(FieldPlan *plan) {
    static const int sizes[] = {40, 60, 90, 120, 160, 200, 260, 320, 400, 500};
    const int count = sizes[draw(plan, 0, LENGTH(sizes) - 1)];
    const int y = draw_tens(plan, 300, 600), radius = 110 + count / 3;
    fprintf(plan->out, "count = %d\nstart-x = %d\nstart-y = %d\nstart-radius = %d\n", count,
            final_x(plan, 290), final_y(plan, y), radius);
    fprintf(plan->out, "dog = %d %d\n", final_x(plan, 50),
            final_y(plan, y < HEIGHT / 2 ? HEIGHT - 80 : 80));
    keep_clear(plan, grown((Plot){290, y, 290, y}, LANE));
    plan->par += count / 12;
    return count;
}

static const char *final_side(const FieldPlan *plan, Side side) {
    if (side == SIDE_LEFT) return plan->mirror_x ? "right" : "left";
    return plan->mirror_y ? "top" : "bottom";
}

/* It stands against the fence or a lane away from it, never so near that sheep could wedge
 * themselves behind it. Its gate faces the flock or the far side of the field. */
static void add_pen(FieldPlan *plan, int count) {
    const int width = draw_tens(plan, 270, 290) + count / 50 * 10;
    const int height = draw_tens(plan, 260, 280) + count / 100 * 10;
    const int gate = draw_tens(plan, 150, 170);
    const Side side = draw(plan, 0, 1) ? SIDE_LEFT : SIDE_BOTTOM;
    const int right = draw(plan, 0, 2) == 0 ? WIDTH : WIDTH - LANE;
    const int top = draw_tens(plan, LANE + 20, side == SIDE_LEFT ? 320 : 200);
    const Plot pen = {right - width, top, right, top + height};
    fprintf(plan->out, "pen = %d %d %d %d %s %d\n",
            min_int(final_x(plan, pen.left), final_x(plan, pen.right)),
            min_int(final_y(plan, pen.top), final_y(plan, pen.bottom)), width, height,
            final_side(plan, side), gate);
    reserve(plan, pen);
    keep_clear(plan, side == SIDE_LEFT
                         ? (Plot){pen.left - APRON, pen.top, pen.left, pen.bottom}
                         : (Plot){pen.left, pen.bottom, pen.right, pen.bottom + APRON});
    plan->par += side == SIDE_LEFT ? 0 : 5;
}

/* Walls. None comes nearer to the pen than an APRON. */

static void add_wall(FieldPlan *plan, Plot wall) {
    fprintf(plan->out, "wall = %d %d %d %d\n", final_x(plan, wall.left), final_y(plan, wall.top),
            final_x(plan, wall.right), final_y(plan, wall.bottom));
    reserve(plan, wall);
}

static void add_gap(FieldPlan *plan, int x, int top, int bottom) {
    keep_clear(plan, (Plot){x - 150, top, x + 150, bottom});
}

static void add_wall_with_gap(FieldPlan *plan) {
    const int x = draw_tens(plan, 640, 820), top = draw_tens(plan, 180, 460);
    const int bottom = top + draw_tens(plan, 220, 280);
    add_wall(plan, (Plot){x, 0, x, top});
    add_wall(plan, (Plot){x, bottom, x, HEIGHT});
    add_gap(plan, x, top, bottom);
    plan->par += 15;
}

static void add_wall_with_two_gaps(FieldPlan *plan) {
    const int x = draw_tens(plan, 640, 820), stub = draw_tens(plan, 90, 130), gap = 210;
    add_wall(plan, (Plot){x, 0, x, stub});
    add_wall(plan, (Plot){x, stub + gap, x, HEIGHT - stub - gap});
    add_wall(plan, (Plot){x, HEIGHT - stub, x, HEIGHT});
    add_gap(plan, x, stub, stub + gap);
    add_gap(plan, x, HEIGHT - stub - gap, HEIGHT - stub);
    plan->par += 15;
}

static void add_bends(FieldPlan *plan) {
    const int first = draw_tens(plan, 540, 570), second = first + 270;
    const int length = draw_tens(plan, 400, 500);
    add_wall(plan, (Plot){first, HEIGHT - length, first, HEIGHT});
    add_wall(plan, (Plot){second, 0, second, length});
    keep_clear(plan, (Plot){first - 100, 100, second, HEIGHT - length});
    keep_clear(plan, (Plot){first, length, second + 100, HEIGHT - 100});
    plan->par += 20;
}

/* A level wall parts the flock into two paddocks. */
static void add_paddocks(FieldPlan *plan) {
    const int x = draw_tens(plan, 560, 700), y = draw_tens(plan, 400, 500);
    const int arm = draw_tens(plan, 90, 140);
    add_wall(plan, (Plot){0, y, x, y});
    add_wall(plan, (Plot){x, y - arm, x, y + arm});
    plan->par += 20;
}

/* One wall from the fence, with a level arm that points away from the flock. */
static void add_hook(FieldPlan *plan) {
    const int x = draw_tens(plan, 580, 640), y = draw_tens(plan, 380, 500);
    const int arm = draw_tens(plan, 160, 200);
    const bool from_top = draw(plan, 0, 1);
    add_wall(plan, (Plot){x, from_top ? 0 : y, x, from_top ? y : HEIGHT});
    add_wall(plan, (Plot){x, y, x + arm, y});
    add_gap(plan, x + arm / 2, from_top ? y : y - 250, from_top ? y + 250 : y);
    plan->par += 15;
}

/* Trees */

/* Smaller trees that lean on a big one, so closely that nothing fits between. */
static Grove draw_copse(FieldPlan *plan, int count) {
    static const int around[][2] = {{10, 0},  {7, 7},   {0, 10},  {-7, 7},
                                    {-10, 0}, {-7, -7}, {0, -10}, {7, -7}}; /* in tenths */
    const int radius = draw(plan, 50, 68), first = draw(plan, 0, LENGTH(around) - 1);
    Grove grove = {.count = count};
    grove.trees[count - 1] = (Tree){0, 0, radius};
    for (int i = 0; i < count - 1; i++) {
        const int *way = around[(first + 3 * i) % LENGTH(around)], small = draw(plan, 38, 48);
        const int distance = radius + small / 3;
        grove.trees[i] = (Tree){way[0] * distance / 10, way[1] * distance / 10, small};
    }
    return grove;
}

/* Trees of one size in a line, with a lane between each two. */
static Grove draw_row(FieldPlan *plan, int count) {
    const int radius = draw(plan, 38, 46), stride = 2 * radius + LANE;
    const bool level = draw(plan, 0, 2) > 0;
    Grove grove = {.count = count};
    for (int i = 0; i < count; i++)
        grove.trees[i] = (Tree){level ? i * stride : 0, level ? 0 : i * stride, radius};
    return grove;
}

static bool try_grove(FieldPlan *plan, Grove grove) {
    const int x = draw_tens(plan, 0, WIDTH), y = draw_tens(plan, 0, HEIGHT);
    Plot plot = {x, y, x, y};
    for (const Tree *tree = grove.trees; tree < grove.trees + grove.count; tree++)
        plot = (Plot){min_int(plot.left, x + tree->x - tree->radius),
                      min_int(plot.top, y + tree->y - tree->radius),
                      max_int(plot.right, x + tree->x + tree->radius),
                      max_int(plot.bottom, y + tree->y + tree->radius)};
    if (!has_room(plan, plot)) return false;
    for (const Tree *tree = grove.trees; tree < grove.trees + grove.count; tree++)
        fprintf(plan->out, "post = %d %d %d\n", final_x(plan, x + tree->x),
                final_y(plan, y + tree->y), tree->radius);
    reserve(plan, plot);
    plan->par += 2;
    return true;
}

/* The largest go first, and a grove for which there is no room loses a tree. */
static void add_groves(FieldPlan *plan) {
    const int wanted = draw(plan, 4, 6);
    const bool has_row = draw(plan, 0, 2) == 0;
    for (int i = 0; i < wanted; i++) {
        bool placed = false;
        for (int trees = max_int(TREES_MAX - i / 2, 1); trees > 0 && !placed; trees--)
            for (int attempt = 0; attempt < GROVE_TRIES && !placed; attempt++)
                placed = try_grove(plan, has_row && i == 0 ? draw_row(plan, trees)
                                                           : draw_copse(plan, trees));
    }
}

void random_field_print(uint64_t seed, FILE *out) {
    static void (*const walls[])(FieldPlan *) = {add_wall_with_gap, add_wall_with_two_gaps,
                                                 add_bends, add_paddocks, add_hook};
    FieldPlan plan = {.random = random_stream(seed, RANDOM_OTHER, 0, 0), .out = out, .par = 20};
    plan.mirror_x = draw(&plan, 0, 1);
    plan.mirror_y = draw(&plan, 0, 1);
    add_pen(&plan, add_flock(&plan));
    walls[draw(&plan, 0, LENGTH(walls) - 1)](&plan);
    add_groves(&plan);
    fprintf(out, "par = %d\n", (plan.par + 4) / 5 * 5);
}
