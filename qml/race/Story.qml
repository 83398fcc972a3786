import QtQuick
import QtQuick.Layouts
import Lockstep

// What the open scenario is about.
Words {
    objectName: "story"
    visible: text !== ""
    color: Theme.muted
    font.pixelSize: width > 1400 ? Theme.leadFont : Theme.controlFont
    wrapMode: Text.Wrap
    maximumLineCount: 3
    elide: Text.ElideRight
    Layout.fillWidth: true
}
