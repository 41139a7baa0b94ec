/* The list of all views. Nothing else names one. */
#ifndef DROVER_UI_VIEWS_H
#define DROVER_UI_VIEWS_H

#include "view.h"

/* Each screen and overlay from the top of the stack down, then the view that holds the keys that
 * work everywhere, then each panel that one of those opens; NULL past the last. */
const View *view_at(int index);

#endif
