#include "keyboard.h"

#include "drover/base/text.h"

/* Each alphabet's standard layout, above the keys of a US keyboard. */
static const struct {
    const char *letters, *keys;
} LAYOUTS[] = {
    {"йцукенгшщзхъфывапролджэячсмитьбюії", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]"},
    {"ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮІЇ", "QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>S}"},
    {"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"},
    {"ΕΡΤΥΘΙΟΠΑΣΔΦΓΗΞΚΛΖΧΨΩΒΝΜ", "ERTYUIOPASDFGHJKLZXCVBNM"},
};

static int place_of(const Keyboard *keyboard, int key) {
    for (int i = 0; i < KEYBOARD_DOWN_MAX; i++)
        if (keyboard->down[i] == key) return i;
    return -1;
}

bool keyboard_is_down(const Keyboard *keyboard, int key) {
    return key != 0 && place_of(keyboard, key) >= 0;
}

void keyboard_follow(Keyboard *keyboard, const Event *event) {
    const bool was_down = keyboard_is_down(keyboard, event->key);
    const bool goes_down = event->kind == EVENT_KEY && event->held;
    const int place = place_of(keyboard, was_down ? event->key : 0);
    if (place >= 0) keyboard->down[place] = goes_down ? event->key : 0;
    keyboard->latest = goes_down && place >= 0 ? event->key : 0;
    keyboard->repeating = goes_down && was_down;
}

int keyboard_latin_key(const Event *event) {
    for (int i = 0; event->key == INPUT_OTHER && i < LENGTH(LAYOUTS); i++) {
        const char *letters = LAYOUTS[i].letters;
        for (const char *key = LAYOUTS[i].keys; *key; key++)
            if (utf8_next(&letters) == event->character) return *key;
    }
    return event->key;
}

int keyboard_small_key(int key) {
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}
