pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// One credential: its user, its count, its flag or fate, and the threads that point at it.
Box {
    id: chip

    required property int serial
    required property int slot
    required property int place
    required property int uid
    required property int count
    required property string flag
    required property int tone
    required property list<int> holders
    required property list<int> lookers
    required property int toucher
    required property string help
    property bool roomy
    property int collector

    readonly property bool harmed: tone === CredcacheView.Harmed
    readonly property bool freed: tone === CredcacheView.Freed
    readonly property bool cached: tone === CredcacheView.Cached
    readonly property int pointers: lookers.length + holders.length
    readonly property int room: collector > 9 || count > 9 ? 3 : 4
    readonly property int marks: !roomy ? 0 : pointers <= room ? pointers : room - 1

    objectName: "cred " + serial
    radius: roomy ? 7 : 4
    color: harmed ? Theme.dangerWash : freed ? Theme.well : cached ? Theme.card : Theme.waitingWash
    outline: harmed ? Theme.danger : toucher >= 0 ? Theme.text : freed ? Theme.line : cached ? Theme.muted : Theme.waiting
    outlineWidth: toucher >= 0 || harmed ? 2 : 1
    Accessible.role: Accessible.StaticText
    Accessible.name: help

    Words {
        x: chip.roomy ? 7 : 5
        y: Math.round((chip.roomy ? chip.height * 0.28 : chip.height / 2) - height / 2)
        text: chip.roomy && !chip.harmed ? qsTr("uid %1").arg(chip.uid) : chip.uid
        color: chip.freed || !chip.roomy ? Theme.muted : Theme.text
        font.pixelSize: chip.roomy ? Theme.controlFont : Theme.labelFont
        font.weight: Font.DemiBold
        font.strikeout: chip.freed
    }

    Words {
        visible: chip.roomy
        x: chip.width - width - 7
        y: Math.round(chip.height * 0.28 - height / 2)
        text: chip.flag
        color: chip.harmed ? Theme.danger : chip.cached ? Theme.holding : Theme.text
        font.pixelSize: Theme.labelFont
        font.weight: Font.Bold
    }

    Words {
        x: chip.roomy ? 7 : chip.width - width - 5
        y: Math.round((chip.roomy ? chip.height * 0.72 : chip.height / 2) - height / 2)
        text: chip.roomy ? qsTr("count %1").arg(chip.count) : chip.count
        color: chip.freed ? Theme.muted : Theme.text
        font.family: Theme.mono
        font.pixelSize: Theme.noteFont
        font.weight: Font.Bold
    }

    Row {
        x: chip.width - width - 5
        y: Math.round(chip.height * 0.72 - height / 2)
        spacing: Theme.hairline

        Repeater {
            model: chip.marks

            PointerMark {
                required property int index
                readonly property int thread: (counted ? chip.holders[index - chip.lookers.length] : chip.lookers[index]) ?? 0

                counted: index >= chip.lookers.length
                label: thread === chip.collector ? "G" : "T" + (thread + 1)
                hue: thread === chip.collector ? -1 : thread
            }
        }

        Note {
            visible: chip.roomy && chip.pointers > chip.marks
            text: "+" + (chip.pointers - chip.marks)
            font.pixelSize: Theme.labelFont
        }
    }

    Hint {
        text: chip.help
    }
}
