import QtQuick
import QtQuick.Layouts
import Lockstep

// The bound for any machine.
Column {
    id: figures

    spacing: Theme.itemGap

    BoundCalculator {
        id: calculator

        cpus: cpus.text
        batch: batch.text
    }

    Caption {
        topPadding: Theme.inset
        text: qsTr("Calculated: the bound on any machine")
    }

    RowLayout {
        width: figures.width

        Note {
            text: qsTr("CPUs")
        }

        NumberField {
            id: cpus

            objectName: "calculator cpus"
            text: "256"
            Layout.fillWidth: true
            Accessible.name: qsTr("CPUs")
        }

        Note {
            text: qsTr("Batch")
        }

        NumberField {
            id: batch

            text: "32"
            Layout.fillWidth: true
            Accessible.name: qsTr("Batch")
        }
    }

    Note {
        visible: text !== ""
        text: calculator.error
        color: Theme.danger
    }

    FigureRow {
        objectName: "bound"
        label: qsTr("At that batch")
        value: calculator.size
        help: qsTr("With pages of 4 KiB.")
    }

    Note {
        text: calculator.working
    }

    FigureRow {
        objectName: "default bound"
        label: qsTr("At the kernel’s default batch")
        value: calculator.defaultSize
        help: qsTr("The default batch is 32 or twice the CPUs, whichever is more.")
    }

    Note {
        text: calculator.defaultWorking
    }

    Note {
        width: figures.width
        text: qsTr("The fix’s commit assumed a batch of at most 32, which gives 31 MiB for 256 CPUs. But 32 is the least: the default is max(32, 2 × CPUs).")
        wrapMode: Text.Wrap
    }
}
