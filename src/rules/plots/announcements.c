#include "rules/plots/announcements.h"

DEFINE_FIELDS(Announcement, announcement, ANNOUNCEMENT_FIELDS, .grave = false);

void announce(Sim *sim, EntityId player, Announcement announcement) {
    if (!announcement.sound)
        names_find(&sim->content->names[KIND_SOUND],
                   slice_of(announcement.grave ? "plot/alert" : "plot/notice"),
                   &announcement.sound);
    sim_tell(sim, (Audience){.player = player}, &announcement_fields, &announcement);
}
