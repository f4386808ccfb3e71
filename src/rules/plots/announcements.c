#include "rules/plots/announcements.h"

DEFINE_FIELDS(Announcement, announcement, ANNOUNCEMENT_FIELDS, .grave = false);

void announce(Sim *sim, EntityId player, Announcement announcement) {
    if (!announcement.sound)
        announcement.sound = content_find(sim->content, KIND_SOUND,
                                          announcement.grave ? "plot/alert" : "plot/notice");
    sim_tell(sim, (Audience){.player = player}, &announcement_fields, &announcement);
}
