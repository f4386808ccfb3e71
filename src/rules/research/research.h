// rules/research/research.h: experiments, reports and the tech tree.
#pragma once
#include "sim/commands.h"

extern const Family research_family;
