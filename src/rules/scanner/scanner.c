#include "rules/scanner/scanner.h"

DEFINE_FIELDS(Scanner, scanner, SCANNER_FIELDS, .reach = 8);
DEFINE_FIELDS(Reading, reading, READING_FIELDS, .conduit = 0);
const Family scanner_family = {.components = (const FieldTable *const[]){&scanner_fields, NULL}};
