import QtQuick
import Lockstep

Box {
    id: banner

    property alias text: words.text
    property alias mostLines: words.maximumLineCount
    readonly property alias truncated: words.truncated
    property bool severe: false
    property int type: 13

    visible: text !== ""
    implicitHeight: words.implicitHeight + 14
    radius: 8
    color: severe ? Theme.dangerWash : Theme.waitingWash
    outline: severe ? Theme.danger : Theme.waiting
    Accessible.role: Accessible.AlertMessage
    Accessible.name: text

    Words {
        id: words

        x: 12
        y: 7
        width: banner.width - 24
        font.pixelSize: banner.type
        wrapMode: Text.Wrap
        elide: Text.ElideRight
    }
}
