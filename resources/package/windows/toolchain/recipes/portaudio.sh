# PortAudio's CMake files leave WASAPI out under MinGW.
enter_source bookworm portaudio19
# The driver includes Windows' own headers only for Microsoft's compiler, and with capitals in their names.
sed -i -e 's/^#if defined(_MSC_VER) && (_MSC_VER >= 1400)/#if 1/' -e 's/<Avrt.h>/<avrt.h>/' \
  -e 's/<Audioclient.h>/<audioclient.h>/' -e 's/<functiondiscoverykeys.h>/<functiondiscoverykeys_devpkey.h>/' \
  src/hostapi/wasapi/pa_win_wasapi.c
static_library portaudio -DPA_USE_WASAPI=1 -Iinclude -Isrc/common -Isrc/os/win src/common/*.c \
  src/os/win/pa_win_{coinitialize,hostapis,util,waveformat}.c src/hostapi/wasapi/pa_win_wasapi.c
cp include/{portaudio,pa_win_wasapi}.h "$prefix/include"
