// What a test may change in the test module before the frame asks it for a manager.
#ifndef FRAMES_SETTINGS_HPP
#define FRAMES_SETTINGS_HPP

struct ModuleSettings {
    unsigned short chairs, withheld_room_kinds;
    const char *name, *rules, *library, *server_module;
    bool revenue_per_mille;
    // As in a real frame, a robot's timer does not wait for its search.
    bool is_real_time;
    void (*trace)(unsigned level, const char *utf8);
};

#endif
