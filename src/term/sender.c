/* A picture too large for one frame is kept and finished over the next few, so that the screen is
 * not left with parts of many. The dog and the text do not wait for that: they are always new. */
#include "sender.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "drover/base/clock.h"
#include "synchronized.h"
#include "tty.h"

#define POSITION_QUERY "\033[6n"

/* A frame that is smaller than this arrives in one packet, and so cannot tear. */
enum { LEAST_SYNCHRONIZED = 1000 };

bool sender_flush(Sender *sender, Error *error) {
    if (sender->unsent_length == 0) return true;
    const int written = tty_write(sender->unsent, sender->unsent_length);
    if (written == TTY_GONE) return tty_report_gone(error);
    sender->unsent += written;
    sender->unsent_length -= written;
    return true;
}

/* Sends bytes, which end with a query if `cursor` says what its answer should be. */
static bool transmit(Sender *sender, const char *bytes, int length, const Spot *cursor,
                     Error *error) {
    link_sent(&sender->link, length, clock_seconds());
    if (cursor) pacer_asked(&sender->link.pacer, *cursor);
    sender->unsent = bytes;
    sender->unsent_length = length;
    return sender_flush(sender, error);
}

bool sender_start(Sender *sender, Error *error) {
    sender->unsent_length = 0;
    sender->under_way = false;
    renderer_forget(sender->renderer);
    link_start(&sender->link, clock_seconds());
    return !sender->ansi ||
           transmit(sender, POSITION_QUERY, sizeof POSITION_QUERY - 1, &(Spot){0, 0}, error);
}

bool sender_admits_frame(Sender *sender, double interval) {
    const double now = clock_seconds();
    link_observe(&sender->link, interval, now);
    return sender->unsent_length == 0 && link_room(&sender->link, now) > 0;
}

static bool can_finish(const Sender *sender, const Picture *picture) {
    const Canvas *old = &sender->picture, *new = picture->canvas;
    return sender->under_way && !picture->restyled && old->width == new->width &&
           old->height == new->height && old->theme == new->theme;
}

static void bring_up_to_date(Canvas *old, const Canvas *new) {
    for (int i = 0; i < old->width * old->height; i++)
        if (old->cells[i].urgency > URGENCY_DETAIL || new->cells[i].urgency > URGENCY_DETAIL)
            old->cells[i] = new->cells[i];
}

static bool keep(Canvas *kept, const Canvas *canvas, Error *error) {
    const bool resized = kept->width != canvas->width || kept->height != canvas->height;
    if (resized && !canvas_resize(kept, canvas->width, canvas->height, error)) return false;
    memcpy(kept->cells, canvas->cells, (size_t)(kept->width * kept->height) * sizeof(Cell));
    kept->theme = canvas->theme;
    return true;
}

static void insert(ScreenUpdate *update, int at, const char *text) {
    const size_t length = strlen(text);
    memmove(update->bytes + at + length, update->bytes + at, (size_t)(update->length - at));
    for (size_t i = 0; i < length; i++) update->bytes[(size_t)at + i] = text[i];
    update->length += (int)length;
}

static bool transmit_update(Sender *sender, ScreenUpdate *update, Error *error) {
    _Static_assert(sizeof SYNCHRONIZED_ON SYNCHRONIZED_OFF POSITION_QUERY <= UPDATE_SPARE,
                   "an update has room for what is added");
    if (update->length == 0) return true;
    if (sender->ansi && update->length >= LEAST_SYNCHRONIZED) {
        insert(update, 0, SYNCHRONIZED_ON);
        insert(update, update->length, SYNCHRONIZED_OFF);
    }
    const bool asks = sender->ansi && pacer_wants_query(&sender->link.pacer);
    if (asks) insert(update, update->length, POSITION_QUERY);
    return transmit(sender, update->bytes, update->length, asks ? &update->cursor : NULL, error);
}

bool sender_show(Sender *sender, const Picture *picture, Delivery *delivery, Error *error) {
    *delivery = (Delivery){0};
    if (sender->unsent_length > 0) return true;
    const bool finishing = can_finish(sender, picture);
    if (finishing)
        bring_up_to_date(&sender->picture, picture->canvas);
    else
        sender->picture_bytes = 0;

    const int room = link_room(&sender->link, clock_seconds());
    renderer_pad_to(sender->renderer, (int)fmin(picture->least_bytes, room));
    ScreenUpdate update;
    if (!renderer_draw(sender->renderer, finishing ? &sender->picture : picture->canvas, room,
                       &update))
        return error_running(error, "cannot write a temporary file for the screen: %s",
                             strerror(errno));
    *delivery = (Delivery){.whole = update.whole,
                           .current = update.whole && !finishing,
                           .bytes = update.length - update.padding,
                           .padding = update.padding};
    sender->picture_bytes += delivery->bytes;
    sender->under_way = !update.whole;
    if (update.whole) pacer_expect_picture(&sender->link.pacer, sender->picture_bytes);
    return (update.whole || finishing || keep(&sender->picture, picture->canvas, error)) &&
           transmit_update(sender, &update, error);
}

void sender_free(Sender *sender) {
    renderer_close(sender->renderer);
    canvas_free(&sender->picture);
}
