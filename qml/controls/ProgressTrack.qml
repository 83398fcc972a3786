import QtQuick
import Lockstep

Box {
    id: track

    property real share: 0

    implicitHeight: 6
    radius: 3
    color: Theme.line
    Accessible.role: Accessible.ProgressBar

    Box {
        visible: track.share > 0
        width: track.width * track.share
        height: track.height
        radius: 3
        color: Theme.accent
    }
}
