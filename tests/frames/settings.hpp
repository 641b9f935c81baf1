// What a test may change in the test module before the frame asks it for a manager.
#ifndef FRAMES_SETTINGS_HPP
#define FRAMES_SETTINGS_HPP

struct ModuleSettings {
    unsigned short chairs;
    const char *name, *rules, *library, *server_module;
    bool revenue_per_mille;
    void (*trace)(unsigned level, const char *utf8);
};

#endif
