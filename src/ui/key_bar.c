/* The bottom row: as many of the keys that work just now as will fit. Each can be clicked. */
#include "state.h"

void key_bar_item(Strip *strip, int key, const char *name, const char *word, int rank) {
    strip_item(strip, rank)->tag = key;
    strip_span(strip, INK_KEY, label_of("%s", name));
    strip_span(strip, INK_PLAIN, label_of("%s", word));
}

void key_bar_show(Ui *ui, Strip *strip, Canvas *canvas, Box row) {
    strip_draw(strip, canvas, row);
    for (int i = 0; i < strip->count; i++)
        hotspot_add(ui, strip->items[i].box, HOT_KEY, strip->items[i].tag);
}

void key_bar_draw(Ui *ui, Canvas *canvas, Box row) {
    const unsigned places = ui_key_places(ui);
    const bool covered = places & (ON_HELP | ON_MENU);
    Strip strip;
    strip.count = 0;
    for (int i = 0; key_row(i); i++) {
        const KeyRow *key = key_row(i);
        const int rank = ui_is_watching(ui) ? key->watching_rank : key->playing_rank;
        if (rank == 0 || !key_is_live(key, places)) continue;
        if (covered && key->places == ON_ANY && key->action != ACTION_QUIT) continue;
        if (key->action == ACTION_INSPECT && (places & ON_INSPECTOR)) continue;
        const bool resume = key->action == ACTION_PAUSE && ui->tempo.paused;
        key_bar_item(&strip, key->keys[0], key->bar_name, resume ? "go on" : key->bar_word,
                     resume ? 27 : rank);
    }
    key_bar_show(ui, &strip, canvas, row);
}
