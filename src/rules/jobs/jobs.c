#include "rules/jobs/jobs.h"

DEFINE_FIELDS(Employee, employee, EMPLOYEE_FIELDS, .job = 0);
DEFINE_FIELDS(Post, post, POST_FIELDS, .job = 0);

const Family jobs_family = {
    .components = (const FieldTable *const[]){&employee_fields, &post_fields, NULL},
};
