/* What was written against a release keeps working. These lists, and the scenes in
 * tests/samples/1.0.0, are what that release had. Add to them at each release; never change them.
 */
#include "support/check.h"
#include "support/shell.h"
#include "ui/views.h"

#define RELEASED "\"$TOP\"/tests/samples/1.0.0"

TEST(released_options_still_work) {
    static const char *const lines[] = {
        "-n 3 -s 1 -p noise=0 -a --csv flock --steps 2 --every 2",
        "--count 3 --seed 18446744073709551615 --set noise=0 --auto --csv agents --steps 1",
        "--threads 64 --simd auto --simd off --script /dev/null --csv engine",
        "--csv potential",
        "--glyphs auto --glyphs ascii --glyphs arrows --glyphs braille --snapshot 9X9 --steps 0",
        "--color auto --color always --color never --no-mouse --snapshot 80x24 --steps 0",
        "--fps 29.5 --record /dev/null --screensaver --snapshot 80x24 --steps 0",
        "--bandwidth 2400bit --bandwidth 256kbit --bandwidth 1Mbit --list",
        "--bandwidth 300B --bandwidth 32kB --bandwidth 1.5MB --snapshot 80x24 --steps 0",
        "--list",
        "--params",
        "--print-scene",
        "--completions bash --completions zsh --completions fish",
        "-h",
        "--help",
        "-V",
        "--version",
    };
    for (int i = 0; i < LENGTH(lines); i++)
        CHECK_THAT(*shell_output("drover %s", lines[i]), "%s printed nothing", lines[i]);
    CHECK_EQUAL(shell("drover --list >/dev/full").status, 1);
    CHECK_EQUAL(shell("drover no-such-scene --params").status, 2);
}

TEST(released_columns_keep_their_places) {
    static const char *const tables[][2] = {
        {"flock",
         "step,time,count,penned,won,polarization,rotation,speed,neighbors,nearest,groups,largest"},
        {"agents", "step,id,x,y,vx,vy,penned"},
        {"engine", "step,time,fuel,temperature,rate,energy,wear"},
        {"potential", "temperature,rate,potential,less_fuel,more_fuel"},
    };
    for (int i = 0; i < LENGTH(tables); i++)
        CHECK_TEXT(shell_output("drover --csv %s -n 1 --steps 0 | sed -n 1p | cut -d, -f1-%d | "
                                "tr -d '\\n'",
                                tables[i][0], count_of(tables[i][1], ",") + 1),
                   tables[i][1]);
}

static const char *const SCENES[] = {
    "pasture", "level-1", "level-2", "level-3", "level-4",     "level-5",   "level-6",
    "level-7", "steam",   "engine",  "flock",   "murmuration", "obstacles", "path",
    "beasts",  "vicsek",  "swarm",   "mill",    "school",      "shepherd",  "bench"};

/* The files hold every released parameter of every model, so their names are checked too. */
TEST(released_scenes_open_whole_and_keep_their_names) {
    for (int i = 0; i < LENGTH(SCENES); i++) {
        const Ran lost = shell("bare() { sed 's/ *#.*//'; }; file=" RELEASED "/%s.scene;"
                               "drover --print-scene \"$file\" | bare >now;"
                               "bare <\"$file\" | grep -vxFf now",
                               SCENES[i]);
        CHECK_TEXT(lost.out, "");
        CHECK_TEXT(lost.err, "");
        shell_output("drover " RELEASED "/%s.scene -a -n 20 --csv flock --steps 20 &&"
                     "echo base = %s >based && drover based --params && drover %s --params",
                     SCENES[i], SCENES[i], SCENES[i]);
    }
}

/* Or a user's scene with one as its base could have shapes off the field. */
TEST(no_released_scene_has_a_smaller_field_now) {
    for (int i = 0; i < LENGTH(SCENES); i++)
        CHECK_TEXT(
            shell_output(
                "drover %s --print-scene | awk '$1 == \"width\" || $1 == \"height\" "
                "{ if (NR == FNR) was[$1] = $3; else if ($3 >= was[$1]) print $1 }' " RELEASED
                "/%s.scene -",
                SCENES[i], SCENES[i]),
            "width\nheight\n");
}

TEST(released_words_and_ranges_are_still_accepted) {
    shell_output("for s in model=sheep model=boids model=beasts model=vicsek model=couzin "
                 "model=strombom edges=fence edges=wrap edges=open pointer=jump pointer=run "
                 "screen=field screen=engine steam=on dots=off palette=mood palette=heading "
                 "palette=speed palette=flock palette=agent engine=1 engine=5 post=none wall=none "
                 "waypoint=none pen=none dog=none 'pen=9 9 90 90 top 9';"
                 "do drover -p \"$s\" --params || exit; done");
    shell_output("while read -r scene name low high; do drover " RELEASED "/$scene.scene "
                 "-p pen=none -p post=none -p dog=none -p $name=$low -p $name=$high --params "
                 ">/dev/null || exit; done <" RELEASED "/ranges");
}

TEST(released_script_commands_still_play) {
    shell_output("printf '0 %%s\\n' 'dog 9 9' 'steer 1 0' dismiss 'auto on' 'auto off' 'tend on' "
                 "'tend off' ignite 'set fuel 0.4' 'screen engine' 'screen field' restart "
                 "'spawn 9 9' >cues");
    CHECK_TEXT(shell_output("drover -n 2 --script cues --csv flock --steps 0 | cut -d, -f3"),
               "count\n3\n");
}

static bool is_bound_in(const View *view, int key) {
    for (const KeyRow *row = view->keys.rows; row < view->keys.rows + view->keys.count; row++)
        for (int i = 0; i < KEYS_IN_A_ROW; i++)
            if (row->keys[i] == key) return true;
    return false;
}

/* Some one view must have the whole set. What each key does is for the screen tests. */
static void check_bound_together(const char *letters, const int *others) {
    for (int v = 0; view_at(v); v++) {
        bool all = true;
        for (const char *at = letters; *at; at++) all &= is_bound_in(view_at(v), *at);
        for (const int *at = others; *at; at++) all &= is_bound_in(view_at(v), *at);
        if (all) return;
    }
    FAIL("no view has all of the keys that go with '%s'", letters);
}

#define ARROWS INPUT_LEFT, INPUT_RIGHT, INPUT_UP, INPUT_DOWN
#define SIDEWAYS SHIFTED(INPUT_LEFT), SHIFTED(INPUT_RIGHT)

TEST(released_keys_are_still_bound) {
    check_bound_together("?qmt .<>rgs",
                         (int[]){INPUT_TAB, INPUT_ESCAPE, INPUT_CTRL_L, INPUT_CTRL_Z, 0});
    check_bound_together("hjklyubnadoiIpcw+=-_HJKL0", (int[]){ARROWS, SIDEWAYS, SHIFTED(INPUT_UP),
                                                              SHIFTED(INPUT_DOWN), INPUT_ENTER, 0});
    check_bound_together("hjkl{}[]i12345a", (int[]){ARROWS, SIDEWAYS, 0});
    check_bound_together("jk", (int[]){INPUT_UP, INPUT_DOWN, INPUT_PAGE_UP, INPUT_PAGE_DOWN,
                                       INPUT_HOME, INPUT_END, INPUT_ENTER, 0});
    check_bound_together("hjklHLdw", (int[]){ARROWS, SIDEWAYS, 0});
}
