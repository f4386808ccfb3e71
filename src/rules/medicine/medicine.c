#include "rules/medicine/medicine.h"

const Family medicine_family = {0};
