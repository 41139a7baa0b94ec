#include "drover/canvas/widgets.h"
