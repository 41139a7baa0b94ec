#include "keys.h"

#include <string.h>

#define SHIFTED(arrow) (INPUT_SHIFT + (arrow))

// clang-format off
static const KeyRow rows[] = {
    {ON_HELP, ACTION_CHOOSE, {INPUT_DOWN, INPUT_UP, 'j', 'k'}, NULL, NULL, "↑↓", "scroll", 28, 28},
    {ON_MENU | ON_TUNING, ACTION_CHOOSE, {INPUT_DOWN, INPUT_UP, 'j', 'k'}, NULL, NULL, "↑↓", "choose", 30, 30},
    {ON_MENU | ON_TUNING | ON_HELP, ACTION_CHOOSE, {INPUT_PAGE_DOWN, INPUT_PAGE_UP, INPUT_HOME, INPUT_END},
     NULL, NULL, NULL, NULL, 0, 0},
    {ON_MENU, ACTION_OPEN, {INPUT_ENTER}, NULL, NULL, "enter", "open", 30, 30},
    {ON_TUNING, ACTION_ADJUST, {INPUT_RIGHT, INPUT_LEFT, 'l', 'h', SHIFTED(INPUT_RIGHT), SHIFTED(INPUT_LEFT), 'L', 'H'},
     NULL, NULL, "←→", "change", 30, 30},
    {ON_TUNING, ACTION_DEFAULTS, {'d'}, NULL, NULL, "d", "defaults", 28, 28},
    {ON_TUNING, ACTION_SAVE_SCENE, {'w'}, NULL, NULL, "w", "save scene", 28, 28},
    {ON_RESULT, ACTION_GO_ON, {INPUT_ENTER}, NULL, NULL, NULL, NULL, 0, 0},
    {ON_INSPECTOR, ACTION_INSPECT_NEXT, {INPUT_ENTER}, NULL, NULL, "enter", "another", 20, 20},
    {ON_MENU | ON_TUNING | ON_HELP | ON_INSPECTOR, ACTION_CLOSE, {INPUT_ESCAPE}, NULL, NULL, "esc", "close", 31, 31},

    {ON_FIELD, ACTION_STEER, {INPUT_RIGHT, INPUT_LEFT, INPUT_UP, INPUT_DOWN},
     "arrows", "move the dog; so does the mouse", "←↑↓→", "dog", 19, 8},
    {ON_FIELD, ACTION_STEER, {'h', 'j', 'k', 'l', 'y', 'u', 'b', 'n'}, "hjkl yubn", "likewise; y u b n go ↖ ↗ ↙ ↘", NULL, NULL, 0, 0},
    {ON_STEAM | ON_ENGINE, ACTION_FUEL_COARSE, {']', '['}, NULL, NULL, NULL, NULL, 0, 0},
    {ON_STEAM | ON_ENGINE, ACTION_FUEL_FINE, {'}', '{'}, NULL, NULL, NULL, NULL, 0, 0},
    {ON_STEAM, ACTION_FUEL_COARSE, {']', '['}, "[ ] { }", "fuel, coarse and fine", "[ ]", "fuel", 19, 19},
    {ON_ENGINE, ACTION_FUEL_FINE, {INPUT_RIGHT, INPUT_LEFT, 'l', 'h'}, "left right", "fuel, finely", "←→", "fuel", 19, 19},
    {ON_ENGINE, ACTION_FUEL_COARSE, {INPUT_UP, INPUT_DOWN, 'k', 'j', SHIFTED(INPUT_RIGHT), SHIFTED(INPUT_LEFT)},
     "up down", "fuel, coarsely; also [ ]", "↑↓", "coarse", 16, 16},
    {ON_STEAM | ON_ENGINE, ACTION_IGNITE, {'i'}, "i", "ignite", "i", "ignite", 18, 18},
    {ON_ENGINE, ACTION_PICK_ENGINE, {'1', '2', '3', '4', '5'}, "1-5", "pick the engine", "1-5", "engine", 15, 15},
    {ON_ENGINE, ACTION_TEND, {'a'}, "a", "automatic stoker", "a", "auto", 14, 14},
    {ON_FIELD, ACTION_AUTO, {'a'}, "a", "automatic dog", "a", "auto", 14, 2},
    {ON_FIELD, ACTION_CALL_DOG, {'d'}, "d", "call the dog, or send it away", "d", "dog", 0, 10},
    {ON_FIELD, ACTION_ADD, {'o'}, "o", "add agents; or hold the button", "o", "add", 3, 3},
    {ON_FIELD, ACTION_INSPECT, {'i'}, "i", "look inside one agent", "i", "inspect", 6, 16},
    {ON_STEAM, ACTION_INSPECT, {'I'}, "I", "look inside one agent", NULL, NULL, 0, 0},
    {ON_FIELD, ACTION_INSPECT, {'I'}, NULL, NULL, NULL, NULL, 0, 0},
    {ON_FIELD, ACTION_PLOT, {'p'}, "p", "plot the flock's order", "p", "plot", 1, 9},
    {ON_FIELD, ACTION_PALETTE, {'c'}, "c", "next palette", "c", "colours", 1, 7},
    {ON_FIELD, ACTION_TRAILS, {'w'}, "w", "trails", "w", "trails", 1, 6},
    {ON_FIELD, ACTION_ZOOM, {'+', '=', '-', '_'}, "+ -", "zoom; so does the wheel", "+-", "zoom", 2, 7},
    {ON_FIELD, ACTION_PAN, {'H', 'J', 'K', 'L', SHIFTED(INPUT_LEFT), SHIFTED(INPUT_DOWN), SHIFTED(INPUT_UP), SHIFTED(INPUT_RIGHT)},
     "HJKL", "pan; so do shifted arrows", NULL, NULL, 0, 0},
    {ON_FIELD, ACTION_WHOLE_FIELD, {'0'}, "0", "see the whole field", NULL, NULL, 0, 0},

    {ON_ANY, ACTION_PAUSE, {' '}, "space", "pause", "space", "pause", 11, 12},
    {ON_ANY, ACTION_STEP, {'.'}, ".", "one step", NULL, NULL, 0, 0},
    {ON_ANY, ACTION_GEAR, {'>', '<'}, "< >", "slower, faster", "<>", "speed", 1, 5},
    {ON_ANY, ACTION_RESTART, {'r'}, "r", "restart", "r", "restart", 9, 5},
    {ON_ANY, ACTION_MENU, {'m'}, "m", "scenes and levels", "m", "scenes", 13, 18},
    {ON_ANY, ACTION_TUNE, {'t'}, "t", "tune the rules", "t", "tune", 10, 17},
    {ON_ANY, ACTION_GLYPHS, {'g'}, "g", "next glyph set", "g", "glyphs", 4, 11},
    {ON_FIELD, ACTION_OTHER_SCREEN, {INPUT_TAB}, NULL, NULL, "tab", "engine", 12, 4},
    {ON_ENGINE, ACTION_OTHER_SCREEN, {INPUT_TAB}, NULL, NULL, "tab", "field", 17, 17},
    {ON_ANY, ACTION_OTHER_SCREEN, {INPUT_TAB}, "tab", "field or engine", NULL, NULL, 0, 0},
    {ON_ANY, ACTION_SAVE_FRAME_RATE, {'s'}, "s", "write the fps file", NULL, NULL, 0, 0},
    {ON_ANY, ACTION_CLOSE, {INPUT_ESCAPE}, "esc", "close what is open", NULL, NULL, 0, 0},
    {ON_ANY, ACTION_TERMINAL, {INPUT_CTRL_L}, "ctrl-l", "redraw", NULL, NULL, 0, 0},
    {ON_ANY, ACTION_TERMINAL, {INPUT_CTRL_Z}, "ctrl-z", "suspend", NULL, NULL, 0, 0},
    {ON_ANY, ACTION_HELP, {'?'}, "?", "this help", "?", "help", 26, 26},
    {ON_ANY, ACTION_QUIT, {'q'}, "q", "quit", "q", "quit", 29, 29},
};
// clang-format on

const KeyRow *key_row(int index) {
    return index < LENGTH(rows) ? &rows[index] : NULL;
}

const KeyRow *key_find(unsigned places, int key) {
    for (const KeyRow *row = rows; row < rows + LENGTH(rows); row++)
        for (int i = 0; (row->places & places) && i < KEYS_IN_A_ROW && row->keys[i]; i++)
            if (row->keys[i] == key) return row;
    return NULL;
}

bool key_is_live(const KeyRow *row, unsigned places) {
    return (row->places & places) && key_find(places, row->keys[0])->action == row->action;
}

static float is_one_of(int key, int arrow, const char *letters) {
    const bool letter = key > 0 && key < INPUT_BACKSPACE && strchr(letters, key);
    return letter || (key & ~INPUT_SHIFT) == arrow ? 1 : 0;
}

Vec2 key_direction(int key) {
    return vec2(is_one_of(key, INPUT_RIGHT, "lLun]}>+=") - is_one_of(key, INPUT_LEFT, "hHyb[{<-_"),
                is_one_of(key, INPUT_DOWN, "jJbn") - is_one_of(key, INPUT_UP, "kKyu"));
}
