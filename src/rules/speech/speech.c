#include "rules/speech/speech.h"

const Family speech_family = {0};
