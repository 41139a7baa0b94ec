#include "drover/canvas/canvas.h"
