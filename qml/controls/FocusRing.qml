import QtQuick
import Lockstep

Box {
    anchors.fill: parent
    anchors.margins: -outlineWidth - Theme.hairline
    radius: 9
    outline: Theme.accent
    outlineWidth: 2
}
