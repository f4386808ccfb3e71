#include "rules/jobs/hiring.h"

#include "content/job.h"
#include "rules/jobs/kits.h"
#include "rules/jobs/posts.h"
#include "rules/jobs/strangers.h"

DEFINE_FIELDS(Hired, hired, HIRED_FIELDS, .again = 0);

bool hiring_is_open(const Sim *sim, NameId job, Error *error) {
    const Job *own = &sim->content->jobs[job];
    if (!job || !own->crew)
        return error_set(error, "That is not one of the crew's jobs");
    PostCount posts = posts_count(sim, job);
    return own->unlimited || posts.open ||
           error_set(error,
                     posts.all ? "Players hold every post as %s"
                               : "This station has no post for the job %s",
                     own->title.bytes);
}

EntityRef hiring_employ(Sim *sim, EntityRef person, NameId job) {
    bool had_job = employee_of(sim->entities, person) != NULL;
    posts_give_up(sim, person);
    kits_take_back(sim, person);
    if (!job) {
        employee_drop(sim->entities, person);
        if (had_job)
            kits_issue_plain_card(sim, person);
        return (EntityRef){0};
    }
    employee_add(sim->entities, person)->job = job;
    strangers_invent(sim, person);
    kits_issue(sim, person);
    return player_of(sim->entities, person) ? posts_take(sim, person) : (EntityRef){0};
}
