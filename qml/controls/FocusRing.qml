import QtQuick
import Lockstep

Box {
    anchors.fill: parent
    anchors.margins: -3
    radius: 9
    outline: Theme.accent
    outlineWidth: 2
}
