import QtQuick
import Lockstep

Box {
    id: banner

    property alias text: words.text
    property alias mostLines: words.maximumLineCount
    readonly property alias truncated: words.truncated
    property bool severe: false
    property int type: Theme.controlFont

    visible: text !== ""
    implicitHeight: words.implicitHeight + 2 * words.y
    radius: 8
    color: severe ? Theme.dangerWash : Theme.waitingWash
    outline: severe ? Theme.danger : Theme.waiting
    Accessible.role: Accessible.AlertMessage
    Accessible.name: text

    Words {
        id: words

        x: Theme.inset
        y: Theme.groupGap - Theme.hairline
        width: banner.width - 2 * Theme.inset
        font.pixelSize: banner.type
        wrapMode: Text.Wrap
        elide: Text.ElideRight
    }
}
