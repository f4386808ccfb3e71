#include "sim/bodiless.h"

DEFINE_MARKER(bodiless);
