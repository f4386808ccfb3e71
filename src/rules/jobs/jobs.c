#include "rules/jobs/jobs.h"

#include "content/job.h"
#include "rules/jobs/hiring.h"
#include "rules/jobs/kits.h"
#include "rules/jobs/posts.h"
#include "rules/jobs/strangers.h"

DEFINE_FIELDS(Employee, employee, EMPLOYEE_FIELDS, .job = 0);
DEFINE_FIELDS(Post, post, POST_FIELDS, .job = 0);
DEFINE_FIELDS(Badge, badge, BADGE_FIELDS, .job = 0);

bool jobs_is_crew(const Sim *sim, EntityRef person) {
    const Employee *employee = employee_of(sim->entities, person);
    return employee && employee->job && sim->content->jobs[employee->job].crew;
}

static void equip(Sim *sim, EntityRef entity) {
    if (!employee_of(sim->entities, entity))
        return;
    strangers_invent(sim, entity);
    kits_issue(sim, entity);
}

const Family jobs_family = {
    .components = (const FieldTable *const[]){&employee_fields, &post_fields, &badge_fields,
                                              &issued_fields, &name_book_fields, &tenure_fields,
                                              &posted_fields, &hired_fields, NULL},
    .spawned = equip,
    .begin = posts_begin,
};
