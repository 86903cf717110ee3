// expect: CE
// shows: #include nested too deeply
#include __FILE__
#include __FILE__
