#include "listings.h"
