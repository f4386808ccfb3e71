// rules/speech/speech.h: who hears what is said.
#pragma once
#include "sim/commands.h"

extern const Family speech_family;
