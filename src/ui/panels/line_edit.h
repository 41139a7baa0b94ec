/* One line of text being edited, with a caret, in a box that may be too narrow for it. */
#ifndef UI_PANELS_LINE_EDIT_H
#define UI_PANELS_LINE_EDIT_H

#include "drover/base/event.h"
#include "drover/base/text.h"
#include "drover/canvas/canvas.h"

enum { LINE_EDIT_MAX = 512 };

typedef struct {
    char text[LINE_EDIT_MAX * UTF8_MAX + 1];
} LineText;

typedef struct {
    uint32_t characters[LINE_EDIT_MAX];
    int length;
    int caret;    /* how many characters come before it */
    int first;    /* how many are scrolled off to the left */
    LineText cut; /* by the last key that removed a word or more, for Ctrl-Y to put back */
} LineEdit;

/* Puts the text in at the caret, as far as there is room. */
void line_edit_insert(LineEdit *line, const char *text);

/* Typing, pasting, the arrows, Home, End, Backspace, Delete and the shell's control keys. False if
 * the event is none of those. */
bool line_edit_handle(LineEdit *line, const Event *event);

LineText line_edit_text(const LineEdit *line);
LineText line_edit_word(const LineEdit *line); /* the letters and digits just before the caret */

/* Scrolls so that the caret can be seen in a box of this width. */
void line_edit_fit(LineEdit *line, int width);

/* The character at `marked` stands out; -1 for none. An ellipsis shows where there is more. */
void line_edit_draw(const LineEdit *line, Canvas *canvas, Box box, int marked);

#endif
