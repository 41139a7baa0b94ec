#include "drover/base/param.h"
