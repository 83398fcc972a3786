import QtQuick
import Lockstep

// One write, labelled with its sector. While it is being encrypted it hangs over its thread.
Box {
    id: chip

    required property Bay home
    required property bool settled
    required property int sector
    required property int bay
    required property int slot

    readonly property bool early: bay === WriterView.Encryptors
    readonly property point centre: home.centreOf(slot)

    x: centre.x - width / 2
    y: centre.y - height / 2 - (early ? home.pitch / 2 + 5 : 0)
    width: early ? 32 : home.step - 2
    height: early ? 16 : home.pitch - 2
    visible: !early || home.roomy
    radius: Math.min(4, height / 3)
    color: bay === WriterView.Batch ? Theme.holdingWash : Theme.accentWash
    outline: bay === WriterView.Batch ? Theme.holding : Theme.accent

    Behavior on x {
        enabled: chip.settled

        Glide {
        }
    }

    Behavior on y {
        enabled: chip.settled

        Glide {
        }
    }

    Words {
        anchors.centerIn: parent
        visible: chip.width >= 20
        text: chip.sector
        font.family: Theme.mono
        font.pixelSize: Math.max(Theme.leastFont, Math.min(Theme.controlFont, Math.floor(chip.height * 0.7)))
    }
}
